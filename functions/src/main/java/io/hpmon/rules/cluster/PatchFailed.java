package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.alert.Detail;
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
    String title =
        rolledBack
            ? "had its patch rolled back"
            : partly ? "is only partly patched" : "could not be patched";
    String result =
        "The software update of group " + group.name() + " ended as " + group.patchStatus();
    String images = rolledBack ? "are back on the old image" : "may be on different images";
    begin(draft, title)
        .say(result + ". Its nodes " + images + ".")
        .detail(Detail.STATUS, group.patchStatus());
    addListNodesStep(draft, "See which nodes were updated, and when:")
        .step(
            "Check the lifecycle script logs and any rollback alarms before you patch again."
                + " Patching erases the nodes' root volumes.");
  }
}
