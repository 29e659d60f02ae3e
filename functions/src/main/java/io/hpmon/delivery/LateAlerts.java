package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.Words;
import io.hpmon.model.alert.TimeLeft;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** Keeps an alert true for people although it has waited in the outbox. Programs have its time. */
@Internal
public final class LateAlerts {
  /** A shorter wait hardly changes the time that is left. */
  private static final Duration RECOUNT_AFTER = Duration.ofMinutes(2);

  /** Longer than an alert from another scope waits for the next poll. */
  private static final Duration LATE_AFTER = Duration.ofMinutes(10);

  /** Notices of changes wait up to half an hour on purpose, and are worded as past events. */
  private static final Duration BURST_LATE_AFTER = Duration.ofMinutes(40);

  private LateAlerts() {}

  public static List<Alert> restated(List<Alert> alerts, Instant now, ZoneId zone) {
    return alerts.stream().map(alert -> restated(alert, now, zone)).toList();
  }

  private static Alert restated(Alert alert, Instant now, ZoneId zone) {
    Duration waited = Duration.between(alert.time(), now);
    if (waited.compareTo(RECOUNT_AFTER) < 0) {
      return alert;
    }
    Finding finding = alert.finding();
    TimeLeft left = alert.handling() == null ? null : alert.handling().timeLeft();
    String title = left == null ? finding.title() : left.restate(finding.title(), now);
    String warning =
        waited.compareTo(alert.burst() ? BURST_LATE_AFTER : LATE_AFTER) < 0
            ? ""
            : "This message is "
                + Words.span(waited)
                + " late. It describes the state at "
                + Words.when(alert.time(), zone)
                + ". To see the current state, run hpmon status.\n";
    return alert.with(
        finding.reworded(
            title, warning + finding.summary(), finding.nextSteps(), finding.details()));
  }
}
