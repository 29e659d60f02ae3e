package io.hpmon.rules.cluster;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.review.Draft;

/** A group's software update did not reach all its nodes. */
record PatchFailed(Cluster cluster, Group group) implements GroupFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_PATCH_FAILED;
  }

  @Override
  public void writeText(Draft draft) {
    boolean rolledBack = "RollbackComplete".equals(group.patchStatus());
    boolean partly = "PartiallySucceeded".equals(group.patchStatus());
    begin(
            draft,
            rolledBack
                ? "had its patch rolled back"
                : partly ? "is only partly patched" : "failed to be patched")
        .say(
            "The software update of group "
                + group.name()
                + " ended as "
                + group.patchStatus()
                + ". "
                + (rolledBack
                    ? "Its nodes are back on the old image."
                    : "Its nodes may be on different images."))
        .detail("status", group.patchStatus())
        .step(
            "See which nodes were updated, and when:",
            SAGEMAKER,
            "list-cluster-nodes",
            "--cluster-name",
            cluster.name(),
            "--instance-group-name-contains",
            group.name())
        .step(
            "Check the lifecycle script logs and any rollback alarms before you patch again."
                + " Patching wipes the nodes' root volumes.");
  }
}
