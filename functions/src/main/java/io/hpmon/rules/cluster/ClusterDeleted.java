package io.hpmon.rules.cluster;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.review.Draft;

/** The cluster no longer exists. */
record ClusterDeleted(Cluster cluster) implements ClusterFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_DELETED;
  }

  @Override
  public void writeText(Draft draft) {
    draft
        .title(clusterInWords() + " was deleted")
        .say(clusterInWords() + " was deleted. You still pay for any plan that the cluster used.")
        .step("If this was not planned, look for DeleteCluster in CloudTrail to see who did it.")
        .step("See whether a plan is left unused:", SAGEMAKER, "list-training-plans");
  }
}
