package io.hpmon.model.money;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The used and idle instance-seconds of a period. The period is either part of one UTC day, or
 * whole days at one count, so that it divides into days exactly. A value that is zero or empty is
 * stored as null, which is also how the tallies of earlier releases read.
 *
 * @param estimated how many of the instance-seconds fell in a gap between polls
 * @param unavailable how many of the idle ones this scope's groups wanted and did not get
 * @param spare how many of the idle ones were spares
 * @param peak the most instances in use, if the count changed within the period
 * @param users the instance-seconds of this scope's groups, by {@link PlanUser#id}
 */
@Internal
public record UsageTally(
    Instant from,
    Instant to,
    long used,
    long idle,
    long estimated,
    @Nullable Long unavailable,
    @Nullable Long spare,
    @Nullable Integer peak,
    @Nullable Map<String, Long> users) {
  public UsageTally {
    unavailable = unavailable == null || unavailable == 0 ? null : unavailable;
    spare = spare == null || spare == 0 ? null : spare;
    users = users == null || users.isEmpty() ? null : users;
  }

  public UsageTally(Instant from, Instant to, long used, long idle, long estimated) {
    this(from, to, used, idle, estimated, null, null, null, null);
  }

  /** The totals of this tally that fall in a period, assuming that use was even. */
  public UsageTally within(Instant start, Instant end) {
    return new UsageTally(
        start,
        end,
        share(used, start, end),
        share(idle, start, end),
        share(estimated, start, end),
        share(unavailableSeconds(), start, end),
        share(spareSeconds(), start, end),
        null,
        null);
  }

  public long known() {
    return used + idle;
  }

  public long observed() {
    return known() - estimated;
  }

  public long unavailableSeconds() {
    return requireNonNullElse(unavailable, 0L);
  }

  public long spareSeconds() {
    return requireNonNullElse(spare, 0L);
  }

  public Map<String, Long> usersOrEmpty() {
    return requireNonNullElse(users, Map.of());
  }

  /** Earlier releases stored no peak, so their tallies give the average, rounded up. */
  public int mostInUse() {
    return peak != null ? peak : (int) ((used + length() - 1) / length());
  }

  /** Adds the totals, and leaves out the peak and the users. */
  public UsageTally plus(UsageTally next) {
    return plus(next, null, null);
  }

  /** One tally for this period and the one that follows it. */
  UsageTally followedBy(UsageTally next) {
    var both = new TreeMap<>(usersOrEmpty());
    next.usersOrEmpty().forEach((id, seconds) -> both.merge(id, seconds, Long::sum));
    int most = Math.max(mostInUse(), next.mostInUse());
    return plus(next, most == plus(next).mostInUse() ? null : most, both);
  }

  /** The part of one of this tally's amounts that falls in a period. */
  public long share(long amount, Instant start, Instant end) {
    return until(amount, end) - until(amount, start);
  }

  private UsageTally plus(
      UsageTally next, @Nullable Integer most, @Nullable Map<String, Long> byUser) {
    return new UsageTally(
        from,
        next.to,
        used + next.used,
        idle + next.idle,
        estimated + next.estimated,
        unavailableSeconds() + next.unavailableSeconds(),
        spareSeconds() + next.spareSeconds(),
        most,
        byUser);
  }

  private long until(long amount, Instant time) {
    long length = length();
    long elapsed = Math.max(0, Math.min(length, time.getEpochSecond() - from.getEpochSecond()));
    return amount / length * elapsed + amount % length * elapsed / length;
  }

  private long length() {
    return to.getEpochSecond() - from.getEpochSecond();
  }
}
