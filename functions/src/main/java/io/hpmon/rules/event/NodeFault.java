package io.hpmon.rules.event;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.AlertType;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * HyperPod found a node unhealthy.
 *
 * @param duplicate another event has just reported the same fault
 * @param stormNodes in a storm (many nodes of one cluster fail within an hour), lists those nodes.
 *     Otherwise it is null
 */
record NodeFault(
    ClusterEvent.NodeUnhealthy node,
    List<Instant> faultTimes,
    boolean duplicate,
    @Nullable Supplier<List<String>> stormNodes)
    implements EventFact, NodeFact {
  static final Duration STORM_WINDOW = Duration.ofHours(1);

  private static final String STORM = "storm";

  static NodeFault withoutHistory(ClusterEvent.NodeUnhealthy node) {
    return new NodeFault(node, List.of(), false, null);
  }

  static NodeFault duplicateOfEarlier(ClusterEvent.NodeUnhealthy node) {
    return new NodeFault(node, List.of(), true, null);
  }

  @Override
  public AlertType type() {
    return AlertType.NODE_UNHEALTHY;
  }

  @Override
  public AlertSubject subject() {
    String fault =
        String.join("\n", instanceId(), node.reason(), node.repairAction(), node.recommendation());
    return new AlertSubject(node.clusterArn(), node.clusterName(), List.of(Text.hash(fault)));
  }

  @Override
  public Severity severity() {
    return node.repairing() ? Severity.INFO : Severity.WARNING;
  }

  @Override
  public Severity severityIfFirstOf(List<String> occasions) {
    return occasions.contains(STORM) ? Severity.WARNING : severity();
  }

  @Override
  public Set<TriageHint> hints() {
    return duplicate
        ? Set.of(TriageHint.SAME_FAULT)
        : node.repairing() ? Set.of(TriageHint.REPAIRING) : Set.of();
  }

  @Override
  public List<Occasion> occasions() {
    return stormNodes == null ? List.of() : List.of(new Occasion(STORM, STORM_WINDOW));
  }

  @Override
  public void writeText(Draft draft) {
    draft.title(nodeInWords() + " is unhealthy");
    if (stormNodes != null && draft.firstOf(STORM)) {
      describeStorm(draft, stormNodes.get().stream().sorted().toList());
    }
    String repairing =
        "HyperPod is repairing the node ("
            + node.repairAction()
            + "). Jobs on the node are interrupted.";
    draft
        .say(
            node.repairing()
                ? repairing
                : "HyperPod is not repairing the node. It cannot be used until someone repairs it.")
        .quote("AWS gives the reason", node.reason())
        .quote("AWS recommends", node.recommendation())
        .detail(Detail.INSTANCE_ID, node.instanceId())
        .detail(Detail.NODE_FAULT_REASON, node.reason())
        .detail("repairAction", node.repairAction())
        .detail("recommendation", node.recommendation());
    if (faultTimes.size() > 1) {
      draft.say(faultCountInWords(draft) + ".");
    }
    if (node.repairing()) {
      String advice = "Check that the node's jobs resume. To follow the repair:";
      addNodeStep(draft, advice, "describe-cluster-node", "--node-id");
    } else {
      addRebootStep(draft, "Reboot the node, which keeps its volumes:");
      addReplaceStep(draft, "Only if the fault comes back, replace the node.");
    }
  }

  private void describeStorm(Draft draft, List<String> nodes) {
    String cluster = node.clusterName();
    String advice =
        "Look for what the nodes have in common, such as a job, a driver or a switch, and check the"
            + " AWS Health Dashboard. To see their states:";
    draft
        .title(nodes.size() + " nodes of cluster " + cluster + " have failed within an hour")
        .say("The nodes are " + Words.list(nodes) + ". They may have failed for the same reason.")
        .say("The rest of this alert is about one of the nodes, " + instanceId() + ".")
        .step(advice, SAGEMAKER, "list-cluster-nodes", "--cluster-name", cluster);
  }

  @Override
  public PendingEvent toPendingEvent(String id, Instant at) {
    return new PendingEvent(id, at, node, null, null, null);
  }
}
