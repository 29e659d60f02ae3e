package io.hpmon.model;

import java.util.List;
import java.util.stream.Stream;

/** What the monitor keeps state about. */
public enum Kind {
  SCHEDULER_CONFIG("Cluster policy", "ClusterSchedulerConfig"),
  COMPUTE_QUOTA("Quota", "ComputeQuota"),
  PLAN("Plan", "TrainingPlan"),
  CLUSTER("Cluster", "Cluster"),
  /** The monitor's own view of a scope. Nothing lists it. */
  SCOPE("Scope", "");

  private final String noun;
  private final String apiName;

  Kind(String noun, String apiName) {
    this.noun = noun;
    this.apiName = apiName;
  }

  /** The kinds that SageMaker lists. */
  public static List<Kind> listed() {
    return Stream.of(values()).filter(kind -> kind != SCOPE).toList();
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
