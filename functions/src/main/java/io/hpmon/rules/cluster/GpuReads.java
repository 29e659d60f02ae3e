package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Cluster;
import io.hpmon.model.Resource;
import io.hpmon.model.Thresholds;
import io.hpmon.model.gpu.GpuHistory;
import io.hpmon.model.gpu.GpuMetric;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PollWindow;
import io.hpmon.review.LookupContext;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads a cluster's GPU utilisation once an hour, as part of a poll's reading. */
final class GpuReads {
  private static final Duration HOUR = Duration.ofHours(1);

  /** While a cluster's metrics are arriving, an hour that is missing is asked for this often. */
  private static final Duration RETRY = Duration.ofMinutes(15);

  /** The last samples of an hour reach CloudWatch a little later. */
  private static final int FIRST_MINUTE = 3;

  /**
   * The clusters of a scope are spread over this many minutes, so that each has time for its read.
   */
  private static final int SPREAD_MINUTES = 5;

  private GpuReads() {}

  /** What brings the cluster's {@link GpuHistory} up to date, or empty if it is. */
  static Optional<Function<Lookup.Source, Resource>> due(Cluster cluster, LookupContext context) {
    if (context.thresholds().gpuIdleBelow().signum() == 0) {
      return cluster.gpus() == null
          ? Optional.empty()
          : Optional.of(lookups -> cluster.withGpus(null));
    }
    GpuMetric metric = GpuMetric.of(cluster).orElse(null);
    if (metric == null) {
      return Optional.empty();
    }
    GpuHistory stored = requireNonNullElse(cluster.gpus(), GpuHistory.EMPTY);
    GpuHistory history = stored.withInstances(instancesByPlan(cluster), context.now());
    if (!history.instances().isEmpty()
        && (cluster.gpus() == null || isDue(cluster, history, context.window()))) {
      return Optional.of(
          lookups -> cluster.withGpus(read(cluster, metric, history, context, lookups)));
    }
    return history.equals(stored)
        ? Optional.empty()
        : Optional.of(lookups -> cluster.withGpus(history));
  }

  static Map<String, Integer> instancesByPlan(Cluster cluster) {
    var byPlan = new TreeMap<String, Integer>();
    cluster
        .reservedGpuGroups()
        .forEach(
            group ->
                byPlan.merge(requireNonNull(group.planArn()), group.instances(), Integer::sum));
    return byPlan;
  }

  private static boolean isDue(Cluster cluster, GpuHistory history, PollWindow window) {
    Instant thisHour = window.now().truncatedTo(ChronoUnit.HOURS);
    Instant readUntil = history.latest() == null ? Instant.EPOCH : history.latest().end();
    int minute = FIRST_MINUTE + Math.floorMod(cluster.arn().hashCode(), SPREAD_MINUTES);
    return readUntil.isBefore(thisHour)
        && window.isDue(
            readUntil.plus(HOUR).equals(thisHour) ? RETRY : HOUR, Duration.ofMinutes(-minute));
  }

  /** It asks for all the hours that an alert needs, and for any that earlier reads have missed. */
  private static GpuHistory read(
      Cluster cluster,
      GpuMetric metric,
      GpuHistory history,
      LookupContext context,
      Lookup.Source lookups) {
    Thresholds thresholds = context.thresholds();
    Instant to = context.now().truncatedTo(ChronoUnit.HOURS);
    Instant wanted =
        Collections.min(List.of(history.firstUnreadHour(), to.minus(thresholds.gpuIdleAfter())));
    Instant from = Collections.max(List.of(wanted, to.minus(GpuHistory.KEPT_FOR)));
    var result = lookups.ask(Lookup.gpuHours(cluster.arn(), new GpuMetric.Query(metric, from, to)));
    return result.found() == null
        ? history.withFailure(result.whyItFailed())
        : history.withHours(result.found(), thresholds.gpuIdleBelow().doubleValue());
  }
}
