package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Memory;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.model.gpu.GpuReading;
import io.hpmon.review.Ending;
import io.hpmon.review.Review;
import io.hpmon.review.TriageHint;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code cluster.gpus-idle} rule, for a cluster that was just described. */
record GpuIdleRule(Review review, Cluster cluster) {
  /** Six hours, and the minutes that pass before the last of them is read. */
  private static final Duration GONE_AFTER = Duration.ofHours(6).plusMinutes(10);

  /** Jobs need this long to start again after an outage or an update. */
  private static final Duration RESTART_TIME = Duration.ofMinutes(15);

  private static final String LASTS = "lasts";
  private static final String OVER = "over";

  /** Call it after the groups' rules, which find the outages. */
  void apply() {
    GpuReading latest = latest();
    if (latest == null || latest.idleSince() == null) {
      return;
    }
    Set<TriageHint> hints = excuses(latest);
    boolean open = review.open(key()) != null;
    Instant since = latest.idleSince();
    if (open && !workedAgain(latest)) {
      if (!review.hasLasted(latest.end(), GONE_AFTER)) {
        review.keepCondition(key());
        holds(latest, openSince(), hints);
      }
    } else if (latest.end().equals(review.now().truncatedTo(ChronoUnit.HOURS))
        && !latest.end().isBefore(since.plus(review.thresholds().gpuIdleAfter()))) {
      if (open) {
        // After a gap between polls, one read can show an idle period end and a whole new one.
        review.restart(key());
      }
      holds(latest, since, hints);
    }
  }

  Ending ending() {
    GpuReading latest = latest();
    if (review.thresholds().gpuIdleBelow().signum() == 0) {
      return Ending.of(ConditionOutcome.UNWATCHED, cluster, "is no longer checked for idle GPUs");
    }
    if (latest != null && workedAgain(latest)) {
      String busyHour = "The GPUs were busy in the hour before ";
      return Ending.of(ConditionOutcome.RECOVERED, cluster, "has used its GPUs again")
          .and(
              draft ->
                  draft
                      .say(busyHour + draft.when(requireNonNull(latest.lastBusy())) + ".")
                      .detail(
                          "gpuPercent",
                          latest.idleSince() == null ? GpusIdle.rounded(latest.percent()) : null)
                      .detail("idleCostPerHour", null));
    }
    return cluster.reservedGpuGroups().isEmpty()
        ? Ending.of(ConditionOutcome.GONE, cluster, "has no reserved GPU instances any more")
        : Ending.of(ConditionOutcome.GONE, cluster, "has had no GPU metrics for 6 hours")
            .and(
                draft ->
                    draft.say(
                        "Its GPUs may still be idle. To see which metric the monitor reads from"
                            + " CloudWatch, run hpmon doctor."));
  }

  private void holds(GpuReading latest, Instant since, Set<TriageHint> hints) {
    if (!cluster.reservedGpuGroups().isEmpty()) {
      review.setPeriod(key(), since, latest.end());
      review.conditionHolds(new GpusIdle(review.view(), cluster, latest, since, hints));
    }
  }

  private boolean workedAgain(GpuReading latest) {
    return latest.lastBusy() != null && latest.lastBusy().isAfter(openSince());
  }

  /** When the idle period of the open condition began. */
  private Instant openSince() {
    Memory.Timer timer = review.timer(key());
    return timer != null ? timer.since() : requireNonNull(review.open(key())).since();
  }

  private Set<TriageHint> excuses(GpuReading latest) {
    boolean outage =
        cluster.groups().stream()
            .anyMatch(
                group ->
                    review.holdsOrKeeps(
                        review.key(
                            AlertType.CLUSTER_OUTAGE,
                            AlertSubject.of(cluster).withPart(group.name()))));
    boolean updating =
        cluster.inProgress()
            || cluster.groups().stream()
                .anyMatch(
                    group -> group.inProgress() && (group.planArn() != null || group.controller()));
    var hints = EnumSet.noneOf(TriageHint.class);
    if (excuses(TriageHint.CLUSTER_OUTAGE, outage, latest)) {
      hints.add(TriageHint.CLUSTER_OUTAGE);
    }
    if (excuses(TriageHint.CLUSTER_UPDATE, updating, latest)) {
      hints.add(TriageHint.CLUSTER_UPDATE);
    }
    return hints;
  }

  /** A cause that is over still explains the figures, until they cover some time after it. */
  private boolean excuses(TriageHint cause, boolean lasts, GpuReading latest) {
    String timer = cause + "|" + key();
    if (lasts) {
      review.startOrContinueTimer(timer, LASTS);
      return true;
    }
    Memory.Timer last = review.timer(timer);
    if (last == null
        || (last.value().equals(OVER) && !latest.end().isBefore(last.since().plus(RESTART_TIME)))) {
      return false;
    }
    review.startOrContinueTimer(timer, OVER);
    return true;
  }

  private @Nullable GpuReading latest() {
    return cluster.gpus() == null ? null : cluster.gpus().latest();
  }

  private String key() {
    return review.key(AlertType.CLUSTER_GPUS_IDLE);
  }
}
