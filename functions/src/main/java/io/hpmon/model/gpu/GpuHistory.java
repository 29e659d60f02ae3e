package io.hpmon.model.gpu;

import io.hpmon.Internal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one cluster's GPUs. A read that finds nothing new leaves it as it is, so a
 * cluster without metrics costs no write.
 *
 * @param sizes its reserved GPU instances over the last hours, oldest first, by which an hour's
 *     value is weighted once it has been read
 * @param days the last 30 days, by the plan's ARN
 * @param latest null if CloudWatch never had a value
 * @param failure why the last read failed, or null if it did not
 */
@Internal
public record GpuHistory(
    List<Size> sizes,
    Map<String, List<GpuDay>> days,
    @Nullable GpuReading latest,
    @Nullable String failure) {
  public static final GpuHistory EMPTY = new GpuHistory(List.of(), Map.of(), null, null);
  public static final Duration KEPT_FOR = Duration.ofDays(30);

  /** A cluster that scales all the time must not fill its item while it waits for metrics. */
  private static final int MAX_SIZES = 100;

  /** From {@code since} on, the cluster had these GPU instances, by the plan's ARN. */
  public record Size(Instant since, Map<String, Integer> instances) {}

  public Map<String, Integer> instances() {
    return sizes.isEmpty() ? Map.of() : sizes.get(sizes.size() - 1).instances();
  }

  public GpuHistory withInstances(Map<String, Integer> instances, Instant now) {
    if (instances.equals(instances())) {
      return this;
    }
    var all =
        new ArrayList<>(sizes.subList(Math.max(0, sizes.size() + 1 - MAX_SIZES), sizes.size()));
    all.add(new Size(now.truncatedTo(ChronoUnit.SECONDS), instances));
    return new GpuHistory(all, days, latest, failure);
  }

  public GpuHistory withFailure(@Nullable String reason) {
    return new GpuHistory(sizes, days, latest, reason);
  }

  /** The start of the first hour that has not been added to {@link #days} and still could be. */
  public Instant firstUnreadHour() {
    Instant firstSize = sizes.get(0).since().truncatedTo(ChronoUnit.HOURS);
    return latest == null ? firstSize : latest.end();
  }

  /** {@code hours} has a percentage by the start of each known hour. No hour is added twice. */
  public GpuHistory withHours(NavigableMap<Instant, Double> hours, double idleBelow) {
    if (hours.isEmpty() || (latest != null && hours.lastKey().isBefore(latest.end()))) {
      return withFailure(null);
    }
    GpuReading reading = GpuReading.of(hours, idleBelow, latest);
    var byPlan = new TreeMap<String, Map<Instant, GpuDay>>();
    days.forEach((plan, stored) -> stored.forEach(day -> add(byPlan, plan, day, reading.end())));
    new TreeMap<>(hours)
        .tailMap(firstUnreadHour())
        .forEach(
            (hour, percent) ->
                instanceSeconds(hour)
                    .forEach(
                        (plan, seconds) ->
                            add(byPlan, plan, GpuDay.of(hour, seconds, percent), reading.end())));
    var nextDays = new TreeMap<String, List<GpuDay>>();
    byPlan.forEach((plan, byDay) -> nextDays.put(plan, List.copyOf(byDay.values())));
    int firstNeeded =
        (int) sizes.stream().skip(1).filter(size -> !size.since().isAfter(reading.end())).count();
    return new GpuHistory(
        List.copyOf(sizes.subList(firstNeeded, sizes.size())), nextDays, reading, null);
  }

  /** Whether any plan's last 30 days need it. */
  public boolean hasRecentDays(Instant now) {
    return days.values().stream().flatMap(List::stream).anyMatch(day -> day.isRecent(now));
  }

  private static void add(
      Map<String, Map<Instant, GpuDay>> byPlan, String plan, GpuDay day, Instant now) {
    if (day.isRecent(now)) {
      byPlan.computeIfAbsent(plan, unused -> new TreeMap<>()).merge(day.day(), day, GpuDay::plus);
    }
  }

  private Map<String, Long> instanceSeconds(Instant hour) {
    var seconds = new HashMap<String, Long>();
    long hourEnd = hour.plus(GpuReading.HOUR).getEpochSecond();
    for (int index = 0; index < sizes.size(); index++) {
      long from = Math.max(hour.getEpochSecond(), sizes.get(index).since().getEpochSecond());
      long to =
          index + 1 < sizes.size()
              ? Math.min(hourEnd, sizes.get(index + 1).since().getEpochSecond())
              : hourEnd;
      if (to > from) {
        sizes
            .get(index)
            .instances()
            .forEach((plan, count) -> seconds.merge(plan, count * (to - from), Long::sum));
      }
    }
    return seconds;
  }
}
