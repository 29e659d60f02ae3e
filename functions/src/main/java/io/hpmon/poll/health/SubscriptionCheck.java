package io.hpmon.poll.health;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.rules.monitor.MonitorKind;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Time;
import java.time.ZoneId;
import java.util.List;

/**
 * Keeps what the polls know of the stack's mail subscriptions, which they do not read themselves.
 */
@Internal
public record SubscriptionCheck(
    EmailSubscriptions subscriptions, MonitorStore store, Scope home, ZoneId zone, Time time) {
  /** With the digest. */
  public void run() {
    List<MissingSubscription> missing = subscriptions.missing();
    List<MissingSubscription> known = store.glance().lapses();
    // Where mail is the only destination, the alarms' subscription is the one way left to say so.
    if (onlyAlerts(missing) && !onlyAlerts(known)) {
      subscriptions.alarm(MonitorKind.unsubscribed(home, missing, time.now(), zone));
    }
    if (!missing.equals(known)) {
      store.save(missing);
    }
  }

  /** After a poll, so that the condition ends soon after it is mended, and not a day later. */
  public void recheck(ScopeState state) {
    if (state.openConditions().stream()
        .noneMatch(open -> open.finding().type() == AlertType.MONITOR_UNSUBSCRIBED)) {
      return;
    }
    try {
      if (subscriptions.missing().isEmpty()) {
        store.save(List.of());
      }
    } catch (RuntimeException e) {
      ErrorLog.log("checking the subscriptions again", e);
    }
  }

  private static boolean onlyAlerts(List<MissingSubscription> missing) {
    return missing.size() == 1 && missing.get(0).topic().equals(MissingSubscription.ALERTS);
  }
}
