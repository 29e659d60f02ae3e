package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;

/** A cluster that is not {@code Failed} has a new failure message. */
record UpdateFailed(Cluster cluster) implements ClusterFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_UPDATE_FAILED;
  }

  @Override
  public void writeText(Draft draft) {
    String state = clusterInWords() + " is " + cluster.status();
    draft
        .title("A change to cluster " + cluster.name() + " failed")
        .say(state + ", but reports a new failure. The last change may not have been applied.")
        .quote("AWS gives the reason", cluster.failureMessage())
        .detail(Detail.FAILURE_REASON, cluster.failureMessage());
    String advice =
        "Compare the instance groups with what you requested. Then fix the cause and update the"
            + " cluster again:";
    addStep(draft, advice, "describe-cluster");
  }
}
