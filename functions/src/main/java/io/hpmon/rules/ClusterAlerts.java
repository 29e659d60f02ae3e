package io.hpmon.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Accelerator;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Difference;
import io.hpmon.model.Finding;
import io.hpmon.model.Group;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import org.jspecify.annotations.Nullable;

/** What alerts about a cluster and its instance groups say. */
final class ClusterAlerts {
  private final Review review;
  private final Cluster cluster;

  ClusterAlerts(Review review, Cluster cluster) {
    this.review = review;
    this.cluster = cluster;
  }

  String key(AlertType type, Group group) {
    return review.draft(type).part(group.name()).key();
  }

  Finding failed(@Nullable String reason) {
    boolean whole = cluster.has("Failed");
    Draft draft =
        draft(AlertType.CLUSTER_FAILED)
            .title(
                (whole ? "Cluster " : "The autoscaler of cluster ")
                    + cluster.name()
                    + " has failed")
            .say(
                whole
                    ? "Cluster " + cluster.name() + " is Failed. Work on it may have stopped."
                    : "The autoscaler of cluster "
                        + cluster.name()
                        + " is Failed, so nodes are not added or removed as demand changes.")
            .quote("AWS gives the reason", reason)
            .detail("status", cluster.status())
            .detail("failureReason", reason);
    return describe(draft, "See its state:")
        .step(
            whole
                ? "Read the lifecycle script logs under /aws/sagemaker/Clusters in CloudWatch Logs,"
                    + " fix the cause, then update the cluster or create it again."
                : "Check the permissions of the cluster role, then apply the autoscaling settings"
                    + " again with update-cluster.")
        .build();
  }

  Finding updateFailed() {
    Draft draft =
        draft(AlertType.CLUSTER_UPDATE_FAILED)
            .title("A change to cluster " + cluster.name() + " failed")
            .say(
                "Cluster "
                    + cluster.name()
                    + " is "
                    + cluster.status()
                    + ", but reports a new failure. The last change may not be in force.")
            .quote("AWS gives the reason", cluster.failureMessage())
            .detail("failureReason", cluster.failureMessage());
    return describe(
            draft,
            "Compare its instance groups with what was asked for, then fix the cause and update it"
                + " again:")
        .build();
  }

  Finding degraded(Group group) {
    String size =
        requireNonNullElse(group.currentCount(), "?")
            + " of "
            + requireNonNullElse(group.targetCount(), "?")
            + " instances";
    return draft(AlertType.CLUSTER_DEGRADED, group)
        .title(named(group) + (group.belowTarget() ? " has only " + size : " is " + group.status()))
        .say(
            named(group)
                + " has "
                + size
                + (group.status() == null ? "" : " and is " + group.status())
                + "."
                + missingChips(group)
                + " Jobs that need the whole group cannot run.")
        .detail("currentCount", group.currentCount())
        .step(
            "See which nodes are missing or failing:",
            "list-cluster-nodes",
            "--cluster-name",
            cluster.name(),
            "--instance-group-name-contains",
            group.name())
        .step(
            "Look for a lack of capacity, a service quota, free subnet addresses or a failing"
                + " lifecycle script.")
        .build();
  }

  Finding stranded(Group group, String plan) {
    return draft(AlertType.CLUSTER_STRANDED, group)
        .title(named(group) + " is waiting on a plan that is over")
        .say(
            named(group)
                + " wants "
                + Words.count(requireNonNull(group.targetCount()), "instance")
                + " and has none. Its plan "
                + plan
                + " is over, so none will come.")
        .detail("plan", plan)
        .step("Find a plan with time left:", "list-training-plans")
        .step("Move the group to that plan with update-cluster, or set its instance count to zero.")
        .build();
  }

  Finding checkpointingChanged(Cluster.Checkpointing from, Cluster.Checkpointing to) {
    boolean disabled = from.enabled() && !to.enabled();
    boolean lowered =
        from.enabled()
            && from.memoryPercent() != null
            && to.memoryPercent() != null
            && to.memoryPercent() < from.memoryPercent();
    Draft draft =
        draft(AlertType.CLUSTER_CHECKPOINTING_CHANGED)
            .severity(disabled || lowered ? Severity.WARNING : Severity.INFO)
            .title(
                "Tiered checkpointing "
                    + (disabled ? "was turned off" : lowered ? "has less memory" : "was changed")
                    + " on cluster "
                    + cluster.name())
            .say(
                disabled
                    ? "The memory daemon is removed, and with it any checkpoint that was only in"
                        + " node memory."
                    : lowered
                        ? "Less node memory is set aside for checkpoints: large ones may no longer"
                            + " fit."
                        : "Cluster " + cluster.name() + " has new checkpointing settings:")
            .changes(Difference.between(from.facts(), to.facts()));
    if (disabled || lowered) {
      draft.step("Make sure that running jobs also write checkpoints to S3.");
    }
    return describe(
            draft,
            "If this was not planned, review TieredStorageConfig and set it back with"
                + " update-cluster:")
        .build();
  }

  Finding deleted() {
    return draft(AlertType.CLUSTER_DELETED)
        .title("Cluster " + cluster.name() + " was deleted")
        .say(
            "Cluster "
                + cluster.name()
                + " no longer exists. Any plan that it used is still paid for.")
        .step("If this was not planned, look for DeleteCluster in CloudTrail to see who did it.")
        .step("See whether a plan is left unused:", "list-training-plans")
        .build();
  }

  private String named(Group group) {
    return "Group " + group.name() + " of cluster " + cluster.name();
  }

  private static String missingChips(Group group) {
    Accelerator chip = Accelerator.of(group.instanceType());
    if (!group.belowTarget() || chip.perInstance() == 0) {
      return "";
    }
    int missing = requireNonNull(group.targetCount()) - requireNonNull(group.currentCount());
    return " It is " + missing * chip.perInstance() + " " + chip.plural() + " short.";
  }

  private Draft describe(Draft draft, String advice) {
    return draft.step(advice, "describe-cluster", "--cluster-name", cluster.name());
  }

  private Draft draft(AlertType type) {
    return review.draft(type).cluster(cluster.name());
  }

  private Draft draft(AlertType type, Group group) {
    Draft draft =
        draft(type)
            .part(group.name())
            .detail("instanceGroup", group.name())
            .detail("targetCount", group.targetCount());
    group
        .countsByType()
        .keySet()
        .forEach(instanceType -> draft.accelerator(Accelerator.of(instanceType)));
    return draft;
  }
}
