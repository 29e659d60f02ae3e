package io.hpmon.model;

import io.hpmon.Internal;
import java.util.List;
import java.util.stream.Stream;

/** What the monitor keeps state about. */
public enum Kind {
  SCHEDULER_CONFIG("Cluster policy", "ClusterSchedulerConfig"),
  COMPUTE_QUOTA("Quota", "ComputeQuota"),
  PLAN("Plan", "TrainingPlan"),
  CLUSTER("Cluster", "Cluster"),
  /** The monitor's own view of a scope. Nothing lists it. */
  SCOPE("Scope", ""),
  /** It is read as a lookup. */
  RESERVATION("Capacity Reservation", "CapacityReservation");

  private final String noun;
  private final String apiName;

  Kind(String noun, String apiName) {
    this.noun = noun;
    this.apiName = apiName;
  }

  /** The kinds that every poll lists. */
  public static List<Kind> listed() {
    return List.of(SCHEDULER_CONFIG, COMPUTE_QUOTA, PLAN, CLUSTER);
  }

  /** Those, and the kinds that are read as lookups. */
  @Internal
  public static List<Kind> watched() {
    return Stream.of(values()).filter(kind -> kind != SCOPE).toList();
  }

  /** The field of a reply that has the ARN. */
  @Internal
  public String arnField() {
    return (this == RESERVATION ? "SM" : "") + apiName + "Arn";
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
    return "List" + apiName + "s";
  }

  public String describeOperation() {
    return "Describe" + apiName;
  }
}
