package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Lapse;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.rules.monitor.MonitorKind;
import io.hpmon.support.Caught;
import io.hpmon.support.Time;
import java.time.ZoneId;
import java.util.List;

/**
 * Keeps what the polls know of the stack's mail subscriptions, which they do not read themselves.
 */
@Internal
public record SubscriptionCheck(
    Mailbox mailbox, MonitorStore store, Scope home, ZoneId zone, Time time) {
  /** With the digest. */
  public void run() {
    List<Lapse> lapses = mailbox.lapses();
    List<Lapse> known = store.glance().lapses();
    // Where mail is the only destination, the alarms' subscription is the one way left to say so.
    if (onlyAlerts(lapses) && !onlyAlerts(known)) {
      mailbox.alarm(MonitorKind.unsubscribed(home, lapses, time.now(), zone));
    }
    if (!lapses.equals(known)) {
      store.note(lapses);
    }
  }

  /** After a poll, so that the condition ends soon after it is mended, and not a day later. */
  public void recheck(ScopeState state) {
    if (state.openConditions().stream()
        .noneMatch(open -> open.finding().type() == AlertType.MONITOR_UNSUBSCRIBED)) {
      return;
    }
    try {
      if (mailbox.lapses().isEmpty()) {
        store.note(List.of());
      }
    } catch (RuntimeException e) {
      Caught.log("checking the subscriptions again", e);
    }
  }

  private static boolean onlyAlerts(List<Lapse> lapses) {
    return lapses.size() == 1 && lapses.get(0).topic().equals(Lapse.ALERTS);
  }
}
