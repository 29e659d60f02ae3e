package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reserved;
import io.hpmon.model.Severity;
import io.hpmon.model.Stage;
import io.hpmon.model.Stretch;
import io.hpmon.model.Text;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Words;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.CountdownProgress;
import io.hpmon.review.Draft;
import io.hpmon.review.Review;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The warning that is due in the countdown to a stretch's reclaim time.
 *
 * @param recentPeak see {@link RecentUse#peak}
 */
@Internal
public record Countdown(
    Stage stage, CountdownProgress progress, Severity severity, int recentPeak) {
  private static final long LONGEST_SILENCE_HOURS = 365 * 24;
  private static final Duration CRITICAL_WITHIN = Duration.ofHours(1);

  /**
   * Keeps the condition with this key open while the stretch runs, and resolves it if the end has
   * moved later. The last stage stays due until the next one, so that an alert with the current
   * time left can be sent when a silence ends.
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
    Stage stage = due(stretch, review.thresholds(), review.now()).orElse(null);
    if (stage == null) {
      return Optional.empty();
    }
    CountdownProgress reached = CountdownProgress.of(stage, stretch.end());
    CountdownProgress progress = reached.isAfter(sent) ? reached : requireNonNull(sent);
    int peak = RecentUse.peak(review.marks(), stretch.reclaimTime(), review.now());
    return Optional.of(new Countdown(stage, progress, severity(review, reserved, stage), peak));
  }

  /**
   * Whether {@link #of} would reach a stage that no open countdown in {@code memory} has reached.
   */
  public static boolean newStageIsDue(
      Stretch stretch, Memory memory, Thresholds thresholds, Instant now) {
    return stretch.running(now)
        && due(stretch, thresholds, now)
            .map(stage -> CountdownProgress.of(stage, stretch.end()))
            .filter(
                reached ->
                    memory.open().values().stream()
                        .allMatch(open -> reached.isAfter(open.basis().progress())))
            .isPresent();
  }

  public ConditionFacts conditionFacts(Reserved reserved, Instant reclaimTime, boolean drained) {
    String what = reserved.terminatesInstances() ? " loses its instances from " : " ends at ";
    return ConditionFacts.ofCountdown(
        progress,
        reclaimTime,
        drained,
        Text.line(Words.named(reserved)) + what + Words.utc(reclaimTime));
  }

  /** As in "in 3d (Tue 2 Mar 10:30 UTC)". */
  public static String ahead(Draft draft, Instant moment) {
    return (draft.now().isBefore(moment) ? draft.timeLeft(moment) : "now")
        + " ("
        + Words.utc(moment)
        + ")";
  }

  /**
   * Adds a command that silences the countdown. The silence lasts to the last end, so that it
   * covers later blocks too. It matches by ARN, because names can repeat across accounts.
   */
  public static void offerSilence(Draft draft, AlertType type, Reserved reserved) {
    if (draft.firstTold()) {
      long hours = Duration.between(draft.now(), reserved.lastEnd().orElseThrow()).toHours() + 1;
      String length = Math.min(hours, LONGEST_SILENCE_HOURS) + "h";
      long endsLeft =
          reserved.stretches().stream()
              .filter(stretch -> !stretch.last().over(draft.now()))
              .count();
      draft.stackCommand(
          "If this end is planned, stop the remaining warnings and pages"
              + (endsLeft > 1 ? ", also for the plan's other blocks:" : ":"),
          List.of(
              "silence",
              "add",
              "--resource",
              reserved.arn(),
              "--type",
              type.label(),
              "--for",
              length),
          "Planned end");
    }
  }

  private static Optional<Stage> due(Stretch stretch, Thresholds thresholds, Instant now) {
    Instant reclaim = stretch.reclaimTime();
    if (!now.isBefore(reclaim)) {
      return Optional.of(Stage.NOW);
    }
    return Stage.due(thresholds.expiryWarnings(), reclaim, now, thresholds.pollInterval())
        .filter(stage -> !reclaim.minus(stage.lead()).isBefore(stretch.start()));
  }

  private static Severity severity(Review review, Reserved reserved, Stage stage) {
    boolean knownUnused = review.seen() && Objects.equals(reserved.instancesInUse(), 0);
    return stage.lead().compareTo(CRITICAL_WITHIN) <= 0 && !knownUnused
        ? Severity.CRITICAL
        : Severity.WARNING;
  }
}
