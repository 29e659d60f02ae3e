package io.hpmon.model.money;

import io.hpmon.Internal;
import java.time.Instant;

/**
 * The used and idle instance-seconds of a period. The period is either part of one UTC day, or
 * whole days at one count, so that it divides into days exactly.
 *
 * @param estimated how many of the instance-seconds fell in a gap between polls
 */
@Internal
public record UsageTally(Instant from, Instant to, long used, long idle, long estimated) {
  /** The part of this tally that falls in a period, assuming that use was even. */
  public UsageTally within(Instant start, Instant end) {
    return new UsageTally(
        start, end, share(used, start, end), share(idle, start, end), share(estimated, start, end));
  }

  public long known() {
    return used + idle;
  }

  public long observed() {
    return known() - estimated;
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
    long elapsed = Math.max(0, Math.min(length, time.getEpochSecond() - from.getEpochSecond()));
    return amount / length * elapsed + amount % length * elapsed / length;
  }
}
