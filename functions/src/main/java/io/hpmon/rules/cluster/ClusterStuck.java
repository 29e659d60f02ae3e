package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Words;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;
import java.time.Instant;
import java.util.List;

/** A change to the cluster is in progress, but no group's status or count has changed for hours. */
record ClusterStuck(Cluster cluster, Instant since) implements ClusterFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_STUCK;
  }

  @Override
  public void writeText(Draft draft) {
    List<String> waiting =
        cluster.groups().stream()
            .filter(group -> group.inProgress() || group.belowTarget())
            .map(ClusterStuck::progressInWords)
            .toList();
    String state = clusterInWords() + " is " + cluster.status();
    draft
        .title(clusterInWords() + " is stuck in " + cluster.status())
        .say(
            state + ", and no group's count or status has changed since " + draft.when(since) + ".")
        .quote("Waiting groups", waiting.isEmpty() ? null : Words.list(waiting))
        .detail(Detail.STATUS, cluster.status())
        .detail("since", since);
    String advice = "Look for nodes that stay Pending or ShuttingDown, and read their messages:";
    addStep(draft, advice, "list-cluster-nodes")
        .step(
            "If the cause is not a lifecycle script or a lack of capacity, open a case with AWS"
                + " Support and give the cluster ARN.");
  }

  private static String progressInWords(Group group) {
    String size = group.instances() + " of " + requireNonNullElse(group.targetCount(), "?");
    return group.name() + " (" + group.status() + ", " + size + ")";
  }
}
