package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Words;
import io.hpmon.model.cluster.ScheduledPatch;
import io.hpmon.review.Draft;
import io.hpmon.rules.reserved.Countdown;

/** AWS is about to patch a group. */
record PatchScheduled(Cluster cluster, Group group, ScheduledPatch patch) implements GroupFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_PATCH_SCHEDULED;
  }

  @Override
  public void writeText(Draft draft) {
    String when = draft.when(patch.time());
    begin(draft, "will be patched " + Countdown.ahead(draft, patch.time()))
        .say(
            "AWS starts to patch the "
                + Words.count(group.instances(), "node")
                + " of group "
                + group.name()
                + " at "
                + when
                + ". "
                + patch.effect())
        .detail("patchTime", patch.time())
        .detail("strategy", patch.strategy())
        .step(
            patch.evictsJobs()
                ? "Make sure that running jobs write a checkpoint to S3 or FSx before " + when + "."
                : "Before " + when + ", start any job that cannot wait for the patch.")
        .step(
            "Copy any data that you need from the nodes' root volumes, because patching erases"
                + " them.")
        .step(
            "To choose another time, set a new NextPatchDate in the group's AutoPatchConfig with"
                + " update-cluster.");
  }
}
