package io.hpmon.model;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/** The settings that the rules go by. */
public record Thresholds(
    List<Stage> expiryWarnings,
    List<Stage> startWarnings,
    Duration stuckAfter,
    int idleBelowPercent,
    Duration idleAfter,
    Duration remindEvery,
    ZoneId zone) {}
