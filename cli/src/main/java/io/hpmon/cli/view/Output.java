package io.hpmon.cli.view;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of {@code --output json}. Their components' names are its keys, and stay from one
 * release to the next. Nulls, empty strings and empty lists are left out.
 */
final class Output {
  private Output() {}

  record ScopeRow(String scope, @Nullable Instant lastPoll, int openConditions) {}

  record ConditionRow(
      String severity,
      String condition,
      Instant since,
      String type,
      String name,
      boolean silenced,
      @Nullable String heldBack,
      @Nullable String acknowledgedBy,
      @Nullable String acknowledgedReason,
      String scope,
      String arn) {}

  record HeldRow(String about, int alerts, String summary, List<String> reasons, String scope) {}

  /** {@code timeLeft} is in seconds. */
  record BlockRow(
      String plan,
      @Nullable String status,
      String instances,
      @Nullable String accelerators,
      @Nullable Instant startTime,
      @Nullable Instant reclaimTime,
      @Nullable Long timeLeft,
      @Nullable Instant endTime,
      String scope,
      String arn) {}

  record UsageRow(
      String plan,
      int running,
      int inUse,
      int idle,
      @Nullable BigDecimal idleCostPerHour,
      @Nullable String currency,
      String scope,
      String arn) {}

  record GovernedRow(
      String kind,
      String name,
      @Nullable String status,
      @Nullable String cluster,
      @Nullable String team,
      List<String> instances,
      String scope,
      String arn) {}

  /** One instance group, or a cluster that has none. */
  record ClusterRow(
      String cluster,
      @Nullable String status,
      @Nullable Checkpointing tieredCheckpointing,
      @Nullable String group,
      @Nullable List<String> instanceType,
      @Nullable Integer current,
      @Nullable Integer target,
      @Nullable String plan,
      String scope,
      String arn) {}

  record Checkpointing(@Nullable Integer memoryPercent, String mode) {}

  record RouteRow(String route, String to, String takes) {}

  record SampleRow(String when, String type, String attention, List<String> routes) {}

  record CheckRow(String check, String result, String detail) {}
}
