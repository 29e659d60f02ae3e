package io.hpmon.rules.plan;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a plan's instances are for, and so what advice fits. */
enum PlanTarget {
  HYPERPOD("hyperpod-cluster"),
  JOBS("training-job"),
  ENDPOINTS("endpoint"),
  STUDIO("studio-apps"),
  /** A target that this version does not know. */
  OTHER("");

  private final String target;

  PlanTarget(String target) {
    this.target = target;
  }

  static PlanTarget of(String target) {
    return Stream.of(values()).filter(one -> one.target.equals(target)).findFirst().orElse(OTHER);
  }

  /** What uses the instances. */
  String users() {
    return switch (this) {
      case HYPERPOD -> "instance groups";
      case JOBS -> "training jobs";
      case ENDPOINTS -> "endpoints";
      case STUDIO -> "Studio apps";
      case OTHER -> "workloads";
    };
  }

  /** Null where the instance groups tell it better. */
  @Nullable String atTheEnd() {
    return switch (this) {
      case HYPERPOD, OTHER -> null;
      case JOBS -> "Training jobs that are still running on it are stopped.";
      case ENDPOINTS -> "Serving stops on any endpoint that has only this capacity.";
      case STUDIO -> "Studio apps on it are shut down.";
    };
  }

  String prepare(String by) {
    return switch (this) {
      case HYPERPOD -> "Have running jobs write a checkpoint to S3 or FSx before " + by + ".";
      case JOBS -> "Have running jobs finish, or write a checkpoint to S3, before " + by + ".";
      case ENDPOINTS ->
          "Before "
              + by
              + ", update each endpoint with an endpoint config that has other capacity. On-demand"
              + " instances cost money while they run.";
      case STUDIO -> "Have people save the work in their apps before " + by + ".";
      case OTHER -> "Save the work that runs on it before " + by + ".";
    };
  }

  /** Once AWS has begun to take the instances. */
  String rescue() {
    return switch (this) {
      case HYPERPOD ->
          "Save what you can from the nodes that are left, and resume from the last checkpoint in"
              + " S3 or FSx.";
      case JOBS ->
          "Start any job that was stopped again on other capacity, from its last checkpoint in"
              + " S3.";
      case ENDPOINTS ->
          "To go on serving, update each endpoint with an endpoint config that has other capacity."
              + " On-demand instances cost money while they run.";
      case STUDIO -> "Start any app that was shut down again on other capacity.";
      case OTHER -> "Start any work that was stopped again on other capacity.";
    };
  }

  String moveTo(String plan) {
    return switch (this) {
      case HYPERPOD ->
          "Move the work to plan "
              + plan
              + ": give an instance group its TrainingPlanArn with update-cluster.";
      case JOBS ->
          "Move the work to plan " + plan + ": start the next jobs with its TrainingPlanArn.";
      case ENDPOINTS ->
          "Move the work to plan "
              + plan
              + ": update each endpoint with an endpoint config that names it.";
      case STUDIO ->
          "Move the work to plan " + plan + ": start the apps again with its TrainingPlanArn.";
      case OTHER -> "Move the work to plan " + plan + ".";
    };
  }

  String fill() {
    return switch (this) {
      case HYPERPOD -> "Raise the target count of an instance group on the plan.";
      case JOBS -> "Start training jobs that name the plan.";
      case ENDPOINTS -> "Raise the instance count of an endpoint on the plan.";
      case STUDIO -> "Start Studio apps that name the plan.";
      case OTHER -> "Start work that names the plan.";
    };
  }
}
