package io.hpmon.rules.event;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.Audience;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.time.Instant;
import java.util.List;

/** A fact about one unhealthy node, with the text that such alerts share. */
interface NodeFact extends Fact {
  ClusterEvent.NodeUnhealthy node();

  /** The node's fault times in the last day, oldest first. Empty if no history was consulted. */
  List<Instant> faultTimes();

  @Override
  default String instanceId() {
    return node().instanceId();
  }

  @Override
  default Audience audience() {
    return Audience.ofCluster(node().clusterName());
  }

  default String nodeInWords() {
    return "Node " + instanceId() + " of cluster " + node().clusterName();
  }

  default String faultCountInWords(Draft draft) {
    String since = draft.when(faultTimes().get(0));
    return "This is the "
        + Words.ordinal(faultTimes().size())
        + " fault of this node since "
        + since;
  }

  default void addRebootStep(Draft draft, String advice) {
    addNodeStep(draft, advice, "batch-reboot-cluster-nodes", "--node-ids");
  }

  default void addReplaceStep(Draft draft, String advice) {
    String warning =
        " This erases its volumes, so first copy the data that you need. The command cannot replace"
            + " a Slurm controller:";
    addNodeStep(draft, advice + warning, "batch-replace-cluster-nodes", "--node-ids");
  }

  default void addNodeStep(Draft draft, String advice, String command, String nodeOption) {
    String cluster = node().clusterName();
    draft.step(advice, SAGEMAKER, command, "--cluster-name", cluster, nodeOption, instanceId());
  }
}
