package io.hpmon.rules;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import org.jspecify.annotations.Nullable;

/** Turns HyperPod's events into findings. Two with one key say the same thing. */
public final class EventRules {
  private EventRules() {}

  public static Finding finding(Scope scope, ClusterEvent event) {
    return event instanceof ClusterEvent.NodeUnhealthy node
        ? unhealthy(scope, node)
        : failure(scope, (ClusterEvent.Failure) event);
  }

  private static Finding unhealthy(Scope scope, ClusterEvent.NodeUnhealthy node) {
    boolean repairing =
        node.repairAction() != null && !node.repairAction().equalsIgnoreCase("None");
    Draft draft =
        draft(
                scope,
                AlertType.NODE_UNHEALTHY,
                node,
                node.instanceId(),
                node.reason() + "\n" + node.repairAction() + "\n" + node.recommendation())
            .severity(repairing ? Severity.INFO : Severity.WARNING)
            .title(
                "Node " + node.instanceId() + " of cluster " + node.clusterName() + " is unhealthy")
            .say(
                repairing
                    ? "HyperPod is repairing it ("
                        + node.repairAction()
                        + "). Jobs on the node are interrupted."
                    : "HyperPod is not repairing it, so the node stays out of use until someone"
                        + " does.")
            .quote("AWS gives the reason", node.reason())
            .quote("AWS recommends", node.recommendation())
            .detail("reason", node.reason())
            .detail("repairAction", node.repairAction())
            .detail("recommendation", node.recommendation());
    if (repairing) {
      draft.step(
          "Check that the jobs on it resume. To follow the repair:",
          "describe-cluster-node",
          "--cluster-name",
          node.clusterName(),
          "--node-id",
          node.instanceId());
    } else {
      draft.step(
          "Copy off any local data that you need, then replace the node:",
          "batch-replace-cluster-nodes",
          "--cluster-name",
          node.clusterName(),
          "--node-ids",
          node.instanceId());
    }
    return draft.build();
  }

  private static Finding failure(Scope scope, ClusterEvent.Failure failure) {
    String reason =
        failure.failureReason() != null ? failure.failureReason() : failure.description();
    return draft(
            scope, AlertType.CLUSTER_ERROR, failure, failure.instanceId(), String.valueOf(reason))
        .title(
            "Cluster "
                + failure.clusterName()
                + " reports an error"
                + (failure.instanceGroup() == null ? "" : " in group " + failure.instanceGroup()))
        .say(requireNonNullElse(failure.description(), "HyperPod sent an event of level Error."))
        .quote("Instance", failure.instanceId())
        .quote("AWS gives the reason", failure.failureReason())
        .detail("instanceGroup", failure.instanceGroup())
        .detail("failureReason", reason)
        .step(
            "See what led up to it, and whether HyperPod has since succeeded:",
            "list-cluster-events",
            "--cluster-name",
            failure.clusterName())
        .build();
  }

  private static Draft draft(
      Scope scope, AlertType type, ClusterEvent event, @Nullable String instanceId, String text) {
    return new Draft(scope, type, event.clusterArn(), event.clusterName())
        .part(Text.hash(instanceId + "\n" + text))
        .cluster(event.clusterName())
        .detail("instanceId", instanceId);
  }
}
