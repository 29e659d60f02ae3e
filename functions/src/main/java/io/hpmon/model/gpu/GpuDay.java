package io.hpmon.model.gpu;

import io.hpmon.Internal;
import io.hpmon.model.Fields;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * The part of one UTC day in which the GPUs of a plan were measured.
 *
 * @param measured instance-seconds on the plan, in hours for which CloudWatch has a value
 * @param busy the same, each multiplied by its hour's utilisation
 */
@Internal
public record GpuDay(Instant day, long measured, long busy) {
  static GpuDay of(Instant time, long instanceSeconds, double percent) {
    return new GpuDay(
        time.truncatedTo(ChronoUnit.DAYS),
        instanceSeconds,
        Math.round((double) instanceSeconds * percent / 100));
  }

  GpuDay plus(GpuDay other) {
    return new GpuDay(day, measured + other.measured, busy + other.busy);
  }

  /** With one decimal. */
  public Number percent() {
    return Fields.number((double) Math.round(1000.0 * (double) busy / (double) measured) / 10);
  }

  boolean isRecent(Instant now) {
    return day.isAfter(now.minus(GpuHistory.KEPT_FOR));
  }
}
