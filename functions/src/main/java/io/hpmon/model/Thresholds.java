package io.hpmon.model;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/**
 * The settings that the rules go by.
 *
 * @param idleBelow a percentage
 */
public record Thresholds(
    List<Stage> expiryWarnings,
    List<Stage> startWarnings,
    Duration stuckAfter,
    BigDecimal idleBelow,
    Duration idleAfter,
    Duration remindEvery,
    ZoneId zone,
    Duration pollInterval) {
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
        Duration.ofMinutes(1));
  }

  /**
   * @deprecated It drops the decimals: use {@link #idleBelow}.
   */
  @Deprecated
  public int idleBelowPercent() {
    return idleBelow.intValue();
  }
}
