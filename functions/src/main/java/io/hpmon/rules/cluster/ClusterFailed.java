package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Text;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;
import org.jspecify.annotations.Nullable;

/** The cluster or its autoscaler is {@code Failed}. */
record ClusterFailed(Cluster cluster, @Nullable String reason) implements ClusterFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_FAILED;
  }

  @Override
  public String fingerprint() {
    return reason == null ? "" : Text.hash(reason);
  }

  @Override
  public void writeText(Draft draft) {
    boolean clusterItself = cluster.has("Failed");
    String failedPart =
        (clusterItself ? "Cluster " : "The autoscaler of cluster ") + cluster.name();
    String effect =
        clusterItself
            ? ". Its jobs may have stopped."
            : ", so nodes are not added or removed as demand changes.";
    draft
        .title(failedPart + " has failed")
        .say(failedPart + " is Failed" + effect)
        .quote("AWS gives the reason", reason)
        .detail(Detail.STATUS, cluster.status())
        .detail(Detail.FAILURE_REASON, reason);
    addStep(draft, "See its state:", "describe-cluster")
        .step(
            clusterItself
                ? "Read the lifecycle script logs under /aws/sagemaker/Clusters in CloudWatch Logs,"
                    + " fix the cause, then update the cluster or create it again."
                : "Check the permissions of the cluster role, then apply the autoscaling settings"
                    + " again with update-cluster.");
  }
}
