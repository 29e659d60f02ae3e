package io.hpmon.rules.plan;

import io.hpmon.model.Words;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kind of work that a plan's instances are for, with the advice that fits it. */
enum PlanTarget {
  HYPERPOD("hyperpod-cluster", "instance groups", null),
  JOBS("training-job", "training jobs", "training-job"),
  ENDPOINTS("endpoint", "endpoints", "endpoint"),
  STUDIO("studio-apps", "Studio apps", "studio-app"),
  /** A target that this version does not know. */
  OTHER("", "workloads", null);

  private final String awsName;

  /** What uses the instances, as alerts name it. */
  final String users;

  /** The {@code kind} of its workloads in an alert's details. Null if they are not looked up. */
  final @Nullable String workloadKind;

  PlanTarget(String awsName, String users, @Nullable String workloadKind) {
    this.awsName = awsName;
    this.users = users;
    this.workloadKind = workloadKind;
  }

  static PlanTarget of(String name) {
    return Stream.of(values())
        .filter(target -> target.awsName.equals(name))
        .findFirst()
        .orElse(OTHER);
  }

  static String scaleUpAdvice(List<String> emptyGroups) {
    return "Raise the target count of "
        + Words.list(emptyGroups)
        + " from zero, with update-cluster.";
  }

  /**
   * Null for HyperPod, where {@link Impact} says what each group loses, and for unknown targets.
   */
  @Nullable String effectOfExpiry() {
    return switch (this) {
      case HYPERPOD, OTHER -> null;
      case JOBS -> "Training jobs that are still running on the plan are stopped.";
      case ENDPOINTS -> "Serving stops on any endpoint that has only this capacity.";
      case STUDIO -> "Studio apps on the plan are shut down.";
    };
  }

  String preparationAdvice(String by) {
    return switch (this) {
      case HYPERPOD ->
          "Make sure that running jobs write a checkpoint to S3 or FSx before " + by + ".";
      case JOBS ->
          "Make sure that running jobs finish, or write a checkpoint to S3, before " + by + ".";
      case ENDPOINTS ->
          "Before "
              + by
              + ", update each endpoint with an endpoint config that has other capacity. On-demand"
              + " instances cost money while they run.";
      case STUDIO -> "Ask people to save the work in their apps before " + by + ".";
      case OTHER -> "Save the work that runs on the plan before " + by + ".";
    };
  }

  /** What to do once AWS has begun to terminate the instances. */
  String recoveryAdvice() {
    return switch (this) {
      case HYPERPOD ->
          "Save what you can from the nodes that are left, and resume from the last checkpoint in"
              + " S3 or FSx.";
      case JOBS ->
          "If a job was stopped, restart it on other capacity from its last checkpoint in S3.";
      case ENDPOINTS ->
          "To keep serving, update each endpoint with an endpoint config that has other capacity."
              + " On-demand instances cost money while they run.";
      case STUDIO -> "If an app was shut down, restart it on other capacity.";
      case OTHER -> "If any work was stopped, restart it on other capacity.";
    };
  }

  String moveAdvice(String plan) {
    String how =
        switch (this) {
          case HYPERPOD ->
              ": give an instance group that plan's TrainingPlanArn with update-cluster.";
          case JOBS -> ": start the next jobs with that plan's TrainingPlanArn.";
          case ENDPOINTS -> ": update each endpoint with an endpoint config that uses that plan.";
          case STUDIO -> ": start the apps again with that plan's TrainingPlanArn.";
          case OTHER -> ".";
        };
    return "Move the work to plan " + plan + how;
  }

  String usageAdvice() {
    return switch (this) {
      case HYPERPOD -> "Raise the target count of an instance group on the plan.";
      case JOBS -> "Start training jobs on the plan.";
      case ENDPOINTS -> "Raise the instance count of an endpoint on the plan.";
      case STUDIO -> "Start Studio apps on the plan.";
      case OTHER -> "Start work on the plan.";
    };
  }
}
