package io.hpmon.model.gpu;

import io.hpmon.Internal;
import java.time.Duration;
import java.time.Instant;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * The latest whole hour for which CloudWatch had a value, and what came just before it.
 *
 * @param end the end of that hour
 * @param percent that hour's utilisation, or if it was idle, the average of the idle hours just
 *     read
 * @param idleSince the start of the unbroken run of idle hours that ends with it; null if it was
 *     busy
 * @param lastBusy the end of the last hour that was busy
 */
@Internal
public record GpuReading(
    Instant end, double percent, @Nullable Instant idleSince, @Nullable Instant lastBusy) {
  static final Duration HOUR = Duration.ofHours(1);

  /** {@code hours} has a percentage by the start of each known hour, and must not be empty. */
  static GpuReading of(
      NavigableMap<Instant, Double> hours, double idleBelow, @Nullable GpuReading earlier) {
    Instant end = hours.lastKey().plus(HOUR);
    Instant since = end;
    while (hours.getOrDefault(since.minus(HOUR), idleBelow) < idleBelow) {
      since = since.minus(HOUR);
    }
    Instant lastBusy = earlier == null ? null : earlier.lastBusy;
    for (var hour : hours.entrySet()) {
      lastBusy = hour.getValue() < idleBelow ? lastBusy : hour.getKey().plus(HOUR);
    }
    if (since.equals(end)) {
      return new GpuReading(end, hours.lastEntry().getValue(), null, lastBusy);
    }
    double average =
        hours.tailMap(since).values().stream()
            .mapToDouble(Double::doubleValue)
            .average()
            .orElseThrow();
    // The run may have begun before the hours that were just read.
    Instant began =
        earlier == null || !since.equals(hours.firstKey()) || earlier.end.isBefore(since)
            ? null
            : earlier.idleSince;
    return new GpuReading(
        end, average, began != null && began.isBefore(since) ? began : since, lastBusy);
  }
}
