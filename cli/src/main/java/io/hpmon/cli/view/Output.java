package io.hpmon.cli.view;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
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
      @Nullable Instant acknowledgedUntil,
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
      String arn,
      @Nullable Integer instanceCount,
      @Nullable String instanceType,
      @Nullable Integer acceleratorCount) {}

  record UsageRow(
      String plan,
      int running,
      int inUse,
      int idle,
      @Nullable BigDecimal idleCostPerHour,
      @Nullable String currency,
      String scope,
      String arn) {}

  /** {@code instanceCounts} is by instance type, and a quota of single GPUs has fractions. */
  record GovernedRow(
      String kind,
      String name,
      @Nullable String status,
      @Nullable String cluster,
      @Nullable String team,
      List<String> instances,
      String scope,
      String arn,
      @Nullable Map<String, BigDecimal> instanceCounts) {}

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

  /** Hours are instance-hours. */
  record CostRow(
      String plan,
      BigDecimal reservedHours,
      BigDecimal usedHours,
      BigDecimal idleHours,
      BigDecimal unknownHours,
      BigDecimal estimatedHours,
      @Nullable BigDecimal cost,
      @Nullable BigDecimal idleCost,
      @Nullable String currency,
      String scope,
      String planArn) {}

  record TotalRow(
      @Nullable String currency,
      BigDecimal reservedHours,
      BigDecimal usedHours,
      BigDecimal idleHours,
      BigDecimal unknownHours,
      BigDecimal estimatedHours,
      BigDecimal cost,
      BigDecimal idleCost) {}

  record DayRow(
      String day,
      BigDecimal reservedHours,
      BigDecimal usedHours,
      BigDecimal idleHours,
      BigDecimal unknownHours,
      BigDecimal estimatedHours,
      @Nullable BigDecimal cost,
      @Nullable BigDecimal idleCost) {}

  record PlanBlockRow(
      @Nullable String status,
      String instances,
      @Nullable String availabilityZone,
      @Nullable Instant startTime,
      @Nullable Instant endTime,
      @Nullable Integer instanceCount,
      @Nullable String instanceType) {}

  record FeeRow(
      Instant startTime,
      Instant endTime,
      BigDecimal fee,
      BigDecimal perInstanceHour,
      boolean estimated) {}

  record ExtensionRow(
      @Nullable String status,
      Instant startTime,
      Instant endTime,
      @Nullable BigDecimal fee,
      @Nullable String currency) {}

  record UserRow(
      String cluster,
      String instanceGroup,
      @Nullable Integer current,
      @Nullable Integer target,
      List<String> teams,
      String scope) {}

  record WorkloadRow(String kind, String name) {}

  record SuccessorRow(String plan, Instant startTime, int instanceCount, int gapMinutes) {}

  /** An offer, or in {@code note} why a plan has none. */
  record OfferRow(
      String plan,
      @Nullable Integer hours,
      @Nullable Instant endTime,
      @Nullable BigDecimal fee,
      @Nullable String currency,
      @Nullable String offeringId,
      @Nullable String note) {}

  record RouteRow(String route, String to, String takes) {}

  record SampleRow(String when, String type, String attention, List<String> routes) {}

  record CheckRow(String check, String result, String detail, @Nullable String command) {}
}
