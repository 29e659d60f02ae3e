package io.hpmon.rules.event;

import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.time.Instant;
import java.util.List;

/**
 * A node keeps failing.
 *
 * @param node its latest fault
 */
record NodeFlapping(ClusterEvent.NodeUnhealthy node, List<Instant> times) implements Fact {
  @Override
  public AlertType type() {
    return AlertType.NODE_FLAPPING;
  }

  @Override
  public AlertSubject subject() {
    return new AlertSubject(node.clusterArn(), node.clusterName(), List.of(node.instanceId()));
  }

  @Override
  public String instanceId() {
    return node.instanceId();
  }

  @Override
  public void writeText(Draft draft) {
    draft
        .title("Node " + node.instanceId() + " of cluster " + node.clusterName() + " keeps failing")
        .say(
            "This is the "
                + Words.ordinal(times.size())
                + " fault of this node since "
                + draft.when(times.get(0))
                + ", and each one interrupts the jobs on it.")
        .quote("AWS gives the latest reason", node.reason())
        .detail(Detail.INSTANCE_ID, node.instanceId())
        .detail("faults", times.size());
    if (node.repairing()) {
      draft.say(
          "HyperPod's repairs ("
              + node.repairAction()
              + ") have not cured it. Further faults that it repairs go to the digest.");
      NodeFault.replace(draft, node, "Keep jobs off the node, and replace it.");
    } else {
      NodeFault.reboot(
          draft, node, "If it has not been rebooted yet, do that, which keeps its volumes:");
      NodeFault.replace(draft, node, "Otherwise replace it.");
    }
  }

  @Override
  public Audience audience() {
    return Audience.ofCluster(node.clusterName());
  }
}
