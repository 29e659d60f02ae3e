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
    boolean whole = cluster.has("Failed");
    String what = (whole ? "Cluster " : "The autoscaler of cluster ") + cluster.name();
    draft
        .title(what + " has failed")
        .say(
            what
                + (whole
                    ? " is Failed. Work on it may have stopped."
                    : " is Failed, so nodes are not added or removed as demand changes."))
        .quote("AWS gives the reason", reason)
        .detail("status", cluster.status())
        .detail(Detail.FAILURE_REASON, reason);
    describe(draft, "See its state:")
        .step(
            whole
                ? "Read the lifecycle script logs under /aws/sagemaker/Clusters in CloudWatch Logs,"
                    + " fix the cause, then update the cluster or create it again."
                : "Check the permissions of the cluster role, then apply the autoscaling settings"
                    + " again with update-cluster.");
  }
}
