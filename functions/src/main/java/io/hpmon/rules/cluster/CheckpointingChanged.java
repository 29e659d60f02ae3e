package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Difference;
import io.hpmon.model.Severity;
import io.hpmon.review.Draft;

/** The cluster's settings for tiered checkpointing have changed. */
record CheckpointingChanged(Cluster cluster, Cluster.Checkpointing from, Cluster.Checkpointing to)
    implements ClusterFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_CHECKPOINTING_CHANGED;
  }

  @Override
  public Severity severity() {
    return disabled() || memoryLowered() ? Severity.WARNING : Severity.INFO;
  }

  @Override
  public void writeText(Draft draft) {
    String change = "was changed";
    String effect = clusterInWords() + " has new checkpointing settings:";
    if (disabled()) {
      change = "was turned off";
      effect =
          "The memory daemon is removed, so any checkpoint that was only in node memory is lost.";
    } else if (memoryLowered()) {
      change = "has less memory";
      effect =
          "Less node memory is reserved for checkpoints, so large checkpoints may no longer fit.";
    }
    draft
        .title("Tiered checkpointing " + change + " on cluster " + cluster.name())
        .say(effect)
        .changes(Difference.between(from.facts(), to.facts()));
    if (severity() == Severity.WARNING) {
      draft.step("Make sure that running jobs also write checkpoints to S3.");
    }
    String advice =
        "If this was not planned, review TieredStorageConfig and set it back with update-cluster:";
    addStep(draft, advice, "describe-cluster");
  }

  private boolean disabled() {
    return from.enabled() && !to.enabled();
  }

  private boolean memoryLowered() {
    return from.enabled()
        && from.memoryPercent() != null
        && to.memoryPercent() != null
        && to.memoryPercent() < from.memoryPercent();
  }
}
