package io.hpmon.rules;

import io.hpmon.model.AlertType;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Severity;
import io.hpmon.model.Stage;
import io.hpmon.model.Stretch;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code reservation.expiring} rule: stages that run to a stretch's reclaim time. */
final class Countdown {
  private static final Duration CRITICAL_WITHIN = Duration.ofHours(1);

  private Countdown() {}

  static void apply(Review review, BlockAlerts alerts, Stretch stretch) {
    if (!stretch.running(review.now())) {
      return;
    }
    String key = alerts.key(AlertType.RESERVATION_EXPIRING);
    OpenCondition open = review.open(key);
    if (open != null && endOf(open).isBefore(stretch.end())) {
      review.restart(key);
    }
    review.keep(key);
    Stage stage = due(review, stretch).orElse(null);
    if (stage != null) {
      // Restated between stages too, so that the end of a silence announces the time left then.
      String position =
          open == null || tighter(stage, stretch.end(), open.fingerprint())
              ? position(stage, stretch.end())
              : open.fingerprint();
      review.holds(alerts.expiring(stage, severity(review, stage)), position);
    }
  }

  /** The end that an open countdown runs against. */
  static Instant endOf(OpenCondition open) {
    return Instant.parse(open.fingerprint().substring(0, open.fingerprint().indexOf(' ')));
  }

  /** How far a countdown to {@code moment} has come, as it is stored. */
  static String position(Stage stage, Instant moment) {
    return moment + " " + stage.lead().toMinutes();
  }

  /** A countdown never steps back, even if the clock or the configured stages do. */
  static boolean tighter(Stage stage, Instant moment, @Nullable String sent) {
    String prefix = moment + " ";
    return sent == null
        || !sent.startsWith(prefix)
        || stage.lead().toMinutes() < Long.parseLong(sent.substring(prefix.length()));
  }

  private static Optional<Stage> due(Review review, Stretch stretch) {
    if (!review.now().isBefore(stretch.reclaimTime())) {
      return Optional.of(Stage.NOW);
    }
    return Stage.due(review.thresholds().expiryWarnings(), stretch.reclaimTime(), review.now())
        .filter(stage -> !stretch.reclaimTime().minus(stage.lead()).isBefore(stretch.start()));
  }

  private static Severity severity(Review review, Stage stage) {
    boolean knownUnused =
        review.seen() && Objects.equals(((Plan) review.reading.resource()).instancesInUse(), 0);
    return stage.lead().compareTo(CRITICAL_WITHIN) <= 0 && !knownUnused
        ? Severity.CRITICAL
        : Severity.WARNING;
  }
}
