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

/** Checks the email subscriptions and stores the result, so that polls need not call SNS. */
@Internal
public record SubscriptionCheck(
    EmailSubscriptions subscriptions, MonitorStore store, Scope home, ZoneId zone, Time time) {
  /** Runs together with the digest. */
  public void run() {
    List<MissingSubscription> missing = subscriptions.missing();
    List<MissingSubscription> stored = store.glance().lapses();
    // If only the alerts' subscription is missing, the alarms' topic can still reach the address.
    if (onlyAlertsMissing(missing) && !onlyAlertsMissing(stored)) {
      subscriptions.alarm(MonitorKind.unsubscribed(home, missing, time.now(), zone));
    }
    if (!missing.equals(stored)) {
      store.save(missing);
    }
  }

  /** Runs after a poll, so that the alert resolves soon after the fix, and not a day later. */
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

  private static boolean onlyAlertsMissing(List<MissingSubscription> missing) {
    return missing.size() == 1 && missing.get(0).topic().equals(MissingSubscription.ALERTS);
  }
}
