package io.hpmon.model;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/**
 * The settings that the rules go by.
 *
 * @param idleBelow a percentage, as is {@code underusedBelow}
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
    BigDecimal underusedBelow) {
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
