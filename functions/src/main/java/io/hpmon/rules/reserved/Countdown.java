package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reserved;
import io.hpmon.model.Severity;
import io.hpmon.model.Stage;
import io.hpmon.model.Stretch;
import io.hpmon.model.Words;
import io.hpmon.model.condition.CountdownProgress;
import io.hpmon.review.Draft;
import io.hpmon.review.Review;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A stage that is due of the countdown to a stretch's reclaim time.
 *
 * @param recentPeak see {@link RecentUse#peak}
 */
@Internal
public record Countdown(
    Stage stage, CountdownProgress progress, Severity severity, boolean fresh, int recentPeak) {
  private static final long LONGEST_SILENCE_HOURS = 365 * 24;
  private static final Duration CRITICAL_WITHIN = Duration.ofHours(1);

  /**
   * Keeps the condition with this key open while the stretch runs, and ends it if the end has
   * moved. It is due between stages too, so that the end of a silence announces the time left then.
   */
  public static Optional<Countdown> of(
      Review review, String key, Reserved reserved, Stretch stretch) {
    if (!stretch.running(review.now())) {
      return Optional.empty();
    }
    OpenCondition open = review.open(key);
    CountdownProgress sent = open == null ? null : open.basis().progress();
    if (sent != null && sent.moment().isBefore(stretch.end())) {
      review.restart(key);
    }
    review.keepCondition(key);
    return due(review, stretch)
        .map(
            stage -> {
              CountdownProgress progress = CountdownProgress.of(stage, stretch.end());
              boolean fresh = progress.isAfter(sent);
              return new Countdown(
                  stage,
                  fresh ? progress : requireNonNull(sent),
                  severity(review, reserved, stage),
                  fresh,
                  RecentUse.peak(review.marks(), stretch.reclaimTime(), review.now()));
            });
  }

  /** As in "in 3d (Tue 2 Mar 10:30 UTC)". */
  public static String ahead(Draft draft, Instant moment) {
    return (draft.now().isBefore(moment)
            ? "in " + Words.span(Duration.between(draft.now(), moment))
            : "now")
        + " ("
        + Words.utc(moment)
        + ")";
  }

  /**
   * The silence lasts to the plan's last end, so that it covers later blocks. It goes by ARN, since
   * names repeat across accounts.
   */
  public static void offerSilence(Draft draft, AlertType type, Reserved reserved) {
    if (draft.firstTold()) {
      long hours = Duration.between(draft.now(), reserved.lastEnd().orElseThrow()).toHours() + 1;
      draft.stackCommand(
          "If this end is planned, stop its remaining warnings and pages"
              + (reserved.stretches().stream()
                          .filter(stretch -> !stretch.last().over(draft.now()))
                          .count()
                      > 1
                  ? ", and those of the plan's other blocks:"
                  : ":"),
          List.of(
              "silence",
              "add",
              "--resource",
              reserved.arn(),
              "--type",
              type.label(),
              "--for",
              Math.min(hours, LONGEST_SILENCE_HOURS) + "h"),
          "Planned end");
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

  private static Severity severity(Review review, Reserved reserved, Stage stage) {
    boolean knownUnused = review.seen() && Objects.equals(reserved.instancesInUse(), 0);
    return stage.lead().compareTo(CRITICAL_WITHIN) <= 0 && !knownUnused
        ? Severity.CRITICAL
        : Severity.WARNING;
  }
}
