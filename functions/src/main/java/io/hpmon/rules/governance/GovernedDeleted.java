package io.hpmon.rules.governance;

import io.hpmon.model.AlertType;
import io.hpmon.rules.engine.Draft;

/** It no longer exists. */
record GovernedDeleted(OnCluster about) implements GovernedFact {
  @Override
  public AlertType type() {
    return about.policy() ? AlertType.SCHEDULER_CONFIG_DELETED : AlertType.COMPUTE_QUOTA_DELETED;
  }

  @Override
  public void word(Draft draft) {
    about
        .begin(
            draft,
            "was deleted",
            "no longer exists. "
                + (about.policy()
                    ? "Its priority classes and fair-share rules no longer apply."
                    : "The team no longer has this share of the cluster."))
        .step(
            "If this was not planned, look for Delete"
                + about.governed().kind().apiName()
                + " in CloudTrail to see who did it.")
        .step(
            "To create it again, take its last settings from: hpmon history --resource "
                + about.governed().id());
  }
}
