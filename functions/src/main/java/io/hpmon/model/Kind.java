package io.hpmon.model;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.read.AwsOperation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of resource that the monitor keeps state about. */
public enum Kind {
  SCHEDULER_CONFIG(
      "Cluster policy",
      "ClusterSchedulerConfig",
      AwsOperation.ListClusterSchedulerConfigs,
      AwsOperation.DescribeClusterSchedulerConfig),
  COMPUTE_QUOTA(
      "Quota", "ComputeQuota", AwsOperation.ListComputeQuotas, AwsOperation.DescribeComputeQuota),
  PLAN("Plan", "TrainingPlan", AwsOperation.ListTrainingPlans, AwsOperation.DescribeTrainingPlan),
  CLUSTER("Cluster", "Cluster", AwsOperation.ListClusters, AwsOperation.DescribeCluster),
  /** The monitor's own state for a scope. It is not read from AWS. */
  SCOPE("Account/Region", "", null, null),
  /**
   * Its alerts are {@code capacity.*}. The {@code reservation.*} alerts are about the blocks of a
   * plan.
   */
  RESERVATION(
      "Capacity Reservation",
      "CapacityReservation",
      AwsOperation.ListCapacityReservations,
      AwsOperation.DescribeCapacityReservation),
  /**
   * A Capacity Block or an On-Demand Capacity Reservation. Its alerts are {@code capacity.*} too.
   */
  EC2_RESERVATION(
      "EC2 reservation",
      "CapacityReservation",
      AwsOperation.DescribeCapacityReservations,
      AwsOperation.DescribeCapacityReservations);

  private final String noun;
  private final String apiName;
  private final @Nullable AwsOperation list;
  private final @Nullable AwsOperation describe;

  Kind(String noun, String apiName, @Nullable AwsOperation list, @Nullable AwsOperation describe) {
    this.noun = noun;
    this.apiName = apiName;
    this.list = list;
    this.describe = describe;
  }

  /** The kinds that every poll lists. */
  public static List<Kind> listed() {
    return List.of(SCHEDULER_CONFIG, COMPUTE_QUOTA, PLAN, CLUSTER);
  }

  /** The kinds that are read only now and then, and whose failed reads raise no monitor.blind. */
  @Internal
  public static List<Kind> lookedUp() {
    return watched().stream().filter(kind -> !listed().contains(kind)).toList();
  }

  /** Every kind that is read from AWS. */
  @Internal
  public static List<Kind> watched() {
    return Stream.of(values()).filter(kind -> kind != SCOPE).toList();
  }

  /** The field of a reply that has the ARN. */
  @Internal
  public String arnField() {
    return (this == RESERVATION ? "SM" : "") + apiName + "Arn";
  }

  /** The field of a reply that has the status. */
  @Internal
  public String statusField() {
    return this == EC2_RESERVATION ? "State" : this == CLUSTER ? "ClusterStatus" : "Status";
  }

  /** The field of a listing that has the entries. */
  @Internal
  public String listField() {
    return apiName + (this == EC2_RESERVATION ? "s" : "Summaries");
  }

  /** What the console calls it. */
  public String noun() {
    return noun;
  }

  /** The stem of the API's operations and fields, as in {@code TrainingPlanArn}. */
  public String apiName() {
    return apiName;
  }

  public String listOperation() {
    return list == null ? "" : list.name();
  }

  public String describeOperation() {
    return describe == null ? "" : describe.name();
  }

  @Internal
  public AwsOperation list() {
    return requireNonNull(list);
  }

  @Internal
  public AwsOperation describe() {
    return requireNonNull(describe);
  }
}
