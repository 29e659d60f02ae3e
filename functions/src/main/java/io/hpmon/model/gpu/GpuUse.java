package io.hpmon.model.gpu;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Cluster;
import io.hpmon.model.Resource;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How busy one plan's GPUs were in the last 30 days: the utilisation of each cluster, weighted by
 * its instance-hours on the plan.
 *
 * @param days oldest first
 * @param unmeasured the clusters that have GPUs on the plan now, and of which nothing is known
 * @param failure why the last read of one of its present clusters failed, if any did
 */
@Internal
public record GpuUse(List<GpuDay> days, List<String> unmeasured, @Nullable String failure) {
  public static final GpuUse UNKNOWN = new GpuUse(List.of(), List.of(), null);

  public static GpuUse of(List<ScopeState> states, String planArn, Instant now) {
    return of(
        states.stream()
            .flatMap(state -> state.resources().values().stream())
            .map(Tracked::resource),
        planArn,
        now);
  }

  /**
   * {@code resources} should include the clusters that were deleted, since their days count too.
   */
  public static GpuUse of(Stream<Resource> resources, String planArn, Instant now) {
    return resources
        .filter(Cluster.class::isInstance)
        .sorted(Comparator.comparing(Resource::arn))
        .map(cluster -> of((Cluster) cluster, planArn, now))
        .reduce(UNKNOWN, (some, more) -> some.plus(more, now));
  }

  /** Both together, without the days that have become too old. */
  public GpuUse plus(GpuUse other, Instant now) {
    var byDay = new TreeMap<Instant, GpuDay>();
    Stream.concat(days.stream(), other.days.stream())
        .filter(day -> day.isRecent(now))
        .forEach(day -> byDay.merge(day.day(), day, GpuDay::plus));
    return new GpuUse(
        List.copyOf(byDay.values()),
        Stream.concat(unmeasured.stream(), other.unmeasured.stream()).toList(),
        failure != null ? failure : other.failure);
  }

  /** Empty if nothing was measured. */
  public Optional<Number> percent() {
    return days.stream().reduce(GpuDay::plus).map(GpuDay::percent);
  }

  public long measuredSeconds() {
    return days.stream().mapToLong(GpuDay::measured).sum();
  }

  /** As in "GPUs 40% busy". */
  public Optional<String> inWords() {
    return percent().map(percent -> "GPUs " + percent + "% busy");
  }

  private static GpuUse of(Cluster cluster, String planArn, Instant now) {
    GpuHistory history = requireNonNullElse(cluster.gpus(), GpuHistory.EMPTY);
    List<GpuDay> days = recentDays(history, planArn, now);
    boolean onPlan = history.instances().containsKey(planArn);
    return new GpuUse(
        days,
        onPlan && days.isEmpty() ? List.of(cluster.name()) : List.of(),
        onPlan ? history.failure() : null);
  }

  /**
   * Until a cluster's first hour on the plan has been read, its last reading stands for that hour.
   */
  private static List<GpuDay> recentDays(GpuHistory history, String planArn, Instant now) {
    List<GpuDay> days = history.days().getOrDefault(planArn, List.of());
    GpuReading latest = history.latest();
    Integer instances = history.instances().get(planArn);
    if (days.isEmpty()
        && latest != null
        && instances != null
        && now.isBefore(latest.end().plus(Duration.ofHours(2)))) {
      return List.of(GpuDay.of(latest.end(), instances * 3600L, latest.percent()));
    }
    return days.stream().filter(day -> day.isRecent(now)).toList();
  }
}
