package io.hpmon.rules.event;

import io.hpmon.model.AlertType;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;
import java.time.Instant;
import java.util.List;

/** A node keeps failing. {@code node} is the event of its latest fault. */
record NodeFlapping(ClusterEvent.NodeUnhealthy node, List<Instant> faultTimes) implements NodeFact {
  @Override
  public AlertType type() {
    return AlertType.NODE_FLAPPING;
  }

  @Override
  public AlertSubject subject() {
    return new AlertSubject(node.clusterArn(), node.clusterName(), List.of(node.instanceId()));
  }

  @Override
  public void writeText(Draft draft) {
    draft
        .title(nodeInWords() + " keeps failing")
        .say(faultCountInWords(draft) + ". Each fault interrupts the node's jobs.")
        .quote("AWS gives the latest reason", node.reason())
        .detail(Detail.INSTANCE_ID, node.instanceId())
        .detail("faults", faultTimes.size());
    if (node.repairing()) {
      draft.say(
          "HyperPod's repairs ("
              + node.repairAction()
              + ") have not fixed the node. Later faults that HyperPod repairs are held for the"
              + " digest.");
      addReplaceStep(draft, "Keep jobs off the node, and replace it.");
    } else {
      addRebootStep(
          draft, "If the node has not been rebooted yet, reboot it. A reboot keeps its volumes:");
      addReplaceStep(draft, "Otherwise replace the node.");
    }
  }
}
