package io.hpmon.rules.event;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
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
 * @param times the node's faults of the last day, this one included
 * @param reported the other kind of event has just reported the same fault
 * @param storm if many nodes have failed within the hour, gives them all
 */
record NodeFault(
    ClusterEvent.NodeUnhealthy node,
    List<Instant> times,
    boolean reported,
    @Nullable Supplier<List<String>> storm)
    implements EventFact {
  static final Duration STORM_WITHIN = Duration.ofHours(1);

  private static final String STORM = "storm";

  @Override
  public AlertType type() {
    return AlertType.NODE_UNHEALTHY;
  }

  @Override
  public AlertSubject subject() {
    return new AlertSubject(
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
    return node.repairing() ? Severity.INFO : Severity.WARNING;
  }

  @Override
  public Severity severityAsFirstOf(List<String> occasions) {
    return occasions.contains(STORM) ? Severity.WARNING : severity();
  }

  @Override
  public Set<TriageHint> hints() {
    return reported
        ? Set.of(TriageHint.SAME_FAULT)
        : node.repairing() ? Set.of(TriageHint.REPAIRING) : Set.of();
  }

  @Override
  public List<Occasion> occasions() {
    return storm == null ? List.of() : List.of(new Occasion(STORM, STORM_WITHIN));
  }

  @Override
  public String instanceId() {
    return node.instanceId();
  }

  @Override
  public void writeText(Draft draft) {
    draft.title(
        "Node " + node.instanceId() + " of cluster " + node.clusterName() + " is unhealthy");
    if (storm != null && draft.firstOf(STORM)) {
      List<String> nodes = storm.get().stream().sorted().toList();
      draft
          .title(
              nodes.size()
                  + " nodes of cluster "
                  + node.clusterName()
                  + " have failed within an hour")
          .say("They are " + Words.list(nodes) + ". So many at once may have one cause.")
          .say("What follows is about one of them, " + node.instanceId() + ".")
          .step(
              "Look for what the nodes share, such as a job, a driver or a switch, and check the"
                  + " AWS Health Dashboard. To see their states:",
              SAGEMAKER,
              "list-cluster-nodes",
              "--cluster-name",
              node.clusterName());
    }
    draft
        .say(
            node.repairing()
                ? "HyperPod is repairing it ("
                    + node.repairAction()
                    + "). Jobs on the node are interrupted."
                : "HyperPod is not repairing it, so the node stays out of use until someone does.")
        .quote("AWS gives the reason", node.reason())
        .quote("AWS recommends", node.recommendation())
        .detail(Detail.INSTANCE_ID, node.instanceId())
        .detail(Detail.NODE_FAULT_REASON, node.reason())
        .detail("repairAction", node.repairAction())
        .detail("recommendation", node.recommendation());
    if (times.size() > 1) {
      draft.say(
          "This is the "
              + Words.ordinal(times.size())
              + " fault of this node since "
              + draft.when(times.get(0))
              + ".");
    }
    if (node.repairing()) {
      draft.step(
          "Check that the jobs on it resume. To follow the repair:",
          SAGEMAKER,
          "describe-cluster-node",
          "--cluster-name",
          node.clusterName(),
          "--node-id",
          node.instanceId());
    } else {
      reboot(draft, node, "Reboot the node, which keeps its volumes:");
      replace(draft, node, "Only if the fault comes back, replace the node.");
    }
  }

  static void reboot(Draft draft, ClusterEvent.NodeUnhealthy node, String advice) {
    draft.step(
        advice,
        SAGEMAKER,
        "batch-reboot-cluster-nodes",
        "--cluster-name",
        node.clusterName(),
        "--node-ids",
        node.instanceId());
  }

  static void replace(Draft draft, ClusterEvent.NodeUnhealthy node, String advice) {
    draft.step(
        advice
            + " This wipes its volumes, so copy off what you need first, and it cannot replace a"
            + " Slurm controller:",
        SAGEMAKER,
        "batch-replace-cluster-nodes",
        "--cluster-name",
        node.clusterName(),
        "--node-ids",
        node.instanceId());
  }

  @Override
  public Audience audience() {
    return Audience.ofCluster(node.clusterName());
  }

  @Override
  public PendingEvent pending(String id, Instant at) {
    return new PendingEvent(id, at, node, null, null, null);
  }
}
