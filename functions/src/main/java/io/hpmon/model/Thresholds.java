package io.hpmon.model;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;

/**
 * The settings that the rules use.
 *
 * @param idleBelow a percentage, as are {@code underusedBelow} and {@code outagePercent}
 * @param idleCostPage the cost at which an idle period pages; zero for never
 * @param turnedOff the kinds that are not watched
 * @param gpuIdleBelow a percentage; zero if GPU utilisation is not read
 * @param gpuIdleAfter whole hours
 */
public record Thresholds(
    List<Stage> expiryWarnings,
    List<Stage> startWarnings,
    Duration stuckAfter,
    BigDecimal idleBelow,
    Duration idleAfter,
    Duration remindEvery,
    ZoneId zone,
    Duration pollInterval,
    Duration renewalWarning,
    BigDecimal underusedBelow,
    BigDecimal outagePercent,
    Duration outageAfter,
    BigDecimal idleCostPage,
    Set<Kind> turnedOff,
    BigDecimal gpuIdleBelow,
    Duration gpuIdleAfter) {

  /**
   * With the defaults for outages, for idle GPUs and for paging on idle cost, and without EC2
   * reservations.
   */
  public Thresholds(
      List<Stage> expiryWarnings,
      List<Stage> startWarnings,
      Duration stuckAfter,
      BigDecimal idleBelow,
      Duration idleAfter,
      Duration remindEvery,
      ZoneId zone,
      Duration pollInterval,
      Duration renewalWarning,
      BigDecimal underusedBelow) {
    this(
        expiryWarnings,
        startWarnings,
        stuckAfter,
        idleBelow,
        idleAfter,
        remindEvery,
        zone,
        pollInterval,
        renewalWarning,
        underusedBelow,
        BigDecimal.valueOf(50),
        Duration.ofMinutes(10),
        BigDecimal.ZERO,
        Set.of(Kind.EC2_RESERVATION),
        BigDecimal.valueOf(5),
        Duration.ofHours(6));
  }

  public Thresholds(
      List<Stage> expiryWarnings,
      List<Stage> startWarnings,
      Duration stuckAfter,
      int idleBelowPercent,
      Duration idleAfter,
      Duration remindEvery,
      ZoneId zone) {
    this(
        expiryWarnings,
        startWarnings,
        stuckAfter,
        BigDecimal.valueOf(idleBelowPercent),
        idleAfter,
        remindEvery,
        zone,
        Duration.ofMinutes(1),
        Duration.ofDays(30),
        BigDecimal.valueOf(75));
  }

  /**
   * @deprecated It drops the decimals: use {@link #idleBelow}.
   */
  @Deprecated
  public int idleBelowPercent() {
    return idleBelow.intValue();
  }
}
