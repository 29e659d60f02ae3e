package io.hpmon.model.money;

import io.hpmon.Internal;
import java.time.Instant;

/**
 * Instance-seconds that were seen. One tally is either part of a UTC day, or whole days at one
 * count, so that it divides into days exactly.
 *
 * @param estimated how many of them fell in a gap between polls
 */
@Internal
public record UsageTally(Instant from, Instant to, long used, long idle, long estimated) {
  /** Its share of a period, by time. */
  public UsageTally within(Instant start, Instant end) {
    return new UsageTally(
        start, end, share(used, start, end), share(idle, start, end), share(estimated, start, end));
  }

  public UsageTally plus(UsageTally next) {
    return new UsageTally(
        from, next.to, used + next.used, idle + next.idle, estimated + next.estimated);
  }

  private long share(long amount, Instant start, Instant end) {
    return until(amount, end) - until(amount, start);
  }

  private long until(long amount, Instant time) {
    long length = to.getEpochSecond() - from.getEpochSecond();
    long gone = Math.max(0, Math.min(length, time.getEpochSecond() - from.getEpochSecond()));
    return amount / length * gone + amount % length * gone / length;
  }
}
