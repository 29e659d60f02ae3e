package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Progress;
import io.hpmon.model.Severity;
import io.hpmon.model.Stage;
import io.hpmon.model.Stretch;
import io.hpmon.rules.engine.Review;
import io.hpmon.rules.engine.ScopeView;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The {@code reservation.expiring} rule: stages that run to a stretch's reclaim time. */
final class Countdown {
  private static final Duration CRITICAL_WITHIN = Duration.ofHours(1);

  private Countdown() {}

  static void apply(Review review, Plan plan, Stretch stretch) {
    if (!stretch.running(review.now())) {
      return;
    }
    var at = new PlanBlock(plan, stretch.last());
    String key = review.key(AlertType.RESERVATION_EXPIRING, at.subject());
    OpenCondition open = review.open(key);
    Progress sent = open == null ? null : open.basis().progress();
    if (sent != null && sent.moment().isBefore(stretch.end())) {
      review.restart(key);
    }
    review.keep(key);
    Stage stage = due(review, stretch).orElse(null);
    if (stage != null) {
      // Restated between stages too, so that the end of a silence announces the time left then.
      Progress progress = Progress.of(stage, stretch.end());
      // Other accounts are looked at only when there is something to say.
      boolean speaks = progress.beyond(sent);
      List<ScopeView> others = speaks ? review.view().neighbourViews().toList() : List.of();

      review.holds(
          new Expiring(
              at,
              stage,
              progress.beyond(sent) ? progress : requireNonNull(sent),
              severity(review, plan, stage),
              review.seen()
                  ? Expiring.Source.READ
                  : review.gone() ? Expiring.Source.REMOVED : Expiring.Source.STORED,
              Stake.of(review, plan, others),
              Impact.of(review.view(), others, at),
              Successor.of(review.view(), at),
              Choice.of(review, at)));
    }
  }

  private static Optional<Stage> due(Review review, Stretch stretch) {
    if (!review.now().isBefore(stretch.reclaimTime())) {
      return Optional.of(Stage.NOW);
    }
    return Stage.due(
            review.thresholds().expiryWarnings(),
            stretch.reclaimTime(),
            review.now(),
            review.thresholds().pollInterval())
        .filter(stage -> !stretch.reclaimTime().minus(stage.lead()).isBefore(stretch.start()));
  }

  private static Severity severity(Review review, Plan plan, Stage stage) {
    boolean knownUnused = review.seen() && Objects.equals(plan.instancesInUse(), 0);
    return stage.lead().compareTo(CRITICAL_WITHIN) <= 0 && !knownUnused
        ? Severity.CRITICAL
        : Severity.WARNING;
  }
}
