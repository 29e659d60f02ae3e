package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Difference;
import io.hpmon.model.Severity;
import io.hpmon.review.Draft;

/** Tiered checkpointing has other settings. */
record CheckpointingChanged(Cluster cluster, Cluster.Checkpointing from, Cluster.Checkpointing to)
    implements ClusterFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_CHECKPOINTING_CHANGED;
  }

  @Override
  public Severity severity() {
    return disabled() || lowered() ? Severity.WARNING : Severity.INFO;
  }

  @Override
  public void writeText(Draft draft) {
    draft
        .title(
            "Tiered checkpointing "
                + (disabled() ? "was turned off" : lowered() ? "has less memory" : "was changed")
                + " on cluster "
                + cluster.name())
        .say(
            disabled()
                ? "The memory daemon is removed, and with it any checkpoint that was only in node"
                    + " memory."
                : lowered()
                    ? "Less node memory is set aside for checkpoints: large ones may no longer fit."
                    : "Cluster " + cluster.name() + " has new checkpointing settings:")
        .changes(Difference.between(from.facts(), to.facts()));
    if (severity() == Severity.WARNING) {
      draft.step("Make sure that running jobs also write checkpoints to S3.");
    }
    describe(
        draft,
        "If this was not planned, review TieredStorageConfig and set it back with update-cluster:");
  }

  private boolean disabled() {
    return from.enabled() && !to.enabled();
  }

  private boolean lowered() {
    return from.enabled()
        && from.memoryPercent() != null
        && to.memoryPercent() != null
        && to.memoryPercent() < from.memoryPercent();
  }
}
