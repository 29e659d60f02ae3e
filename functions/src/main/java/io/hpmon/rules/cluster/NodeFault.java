package io.hpmon.rules.cluster;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Severity;
import io.hpmon.model.Subject;
import io.hpmon.model.Text;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Fact;
import java.util.List;

/** HyperPod found a node unhealthy. */
@Internal
public record NodeFault(ClusterEvent.NodeUnhealthy node) implements Fact {
  @Override
  public AlertType type() {
    return AlertType.NODE_UNHEALTHY;
  }

  @Override
  public Subject subject() {
    return new Subject(
        node.clusterArn(),
        node.clusterName(),
        List.of(
            Text.hash(
                node.instanceId()
                    + "\n"
                    + node.reason()
                    + "\n"
                    + node.repairAction()
                    + "\n"
                    + node.recommendation())));
  }

  @Override
  public Severity severity() {
    return repairing() ? Severity.INFO : Severity.WARNING;
  }

  @Override
  public void word(Draft draft) {
    draft
        .cluster(node.clusterName())
        .title("Node " + node.instanceId() + " of cluster " + node.clusterName() + " is unhealthy")
        .say(
            repairing()
                ? "HyperPod is repairing it ("
                    + node.repairAction()
                    + "). Jobs on the node are interrupted."
                : "HyperPod is not repairing it, so the node stays out of use until someone does.")
        .quote("AWS gives the reason", node.reason())
        .quote("AWS recommends", node.recommendation())
        .detail("instanceId", node.instanceId())
        .detail("reason", node.reason())
        .detail("repairAction", node.repairAction())
        .detail("recommendation", node.recommendation());
    if (repairing()) {
      draft.step(
          "Check that the jobs on it resume. To follow the repair:",
          "describe-cluster-node",
          "--cluster-name",
          node.clusterName(),
          "--node-id",
          node.instanceId());
    } else {
      draft
          .step(
              "Reboot the node, which keeps its volumes:",
              "batch-reboot-cluster-nodes",
              "--cluster-name",
              node.clusterName(),
              "--node-ids",
              node.instanceId())
          .step(
              "Only if the fault comes back, replace the node. This wipes its volumes, so copy off"
                  + " what you need first, and it cannot replace a Slurm controller:",
              "batch-replace-cluster-nodes",
              "--cluster-name",
              node.clusterName(),
              "--node-ids",
              node.instanceId());
    }
  }

  private boolean repairing() {
    return node.repairAction() != null && !node.repairAction().equalsIgnoreCase("None");
  }
}
