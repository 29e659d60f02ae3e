package io.hpmon.rules.cluster;

import static io.hpmon.model.read.AwsService.SAGEMAKER;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import java.time.Instant;
import java.util.List;

/** A cluster is in progress, and none of its groups has moved for hours. */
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
            .map(
                group ->
                    group.name()
                        + " ("
                        + group.status()
                        + ", "
                        + group.instances()
                        + " of "
                        + requireNonNullElse(group.targetCount(), "?")
                        + ")")
            .toList();
    draft
        .title("Cluster " + cluster.name() + " is stuck in " + cluster.status())
        .say(
            "Cluster "
                + cluster.name()
                + " is "
                + cluster.status()
                + ", and no group's count or status has changed since "
                + draft.when(since)
                + ".")
        .quote("Waiting groups", waiting.isEmpty() ? null : Words.list(waiting))
        .detail("status", cluster.status())
        .detail("since", since)
        .step(
            "Look for nodes that stay Pending or ShuttingDown, and read their messages:",
            SAGEMAKER,
            "list-cluster-nodes",
            "--cluster-name",
            cluster.name())
        .step(
            "If no lifecycle script or lack of capacity explains it, open a case with AWS Support,"
                + " quoting the cluster ARN.");
  }
}
