package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;

/** A block was seen to become active. */
record BlockStarted(PlanBlock planBlock) implements BlockFact {
  @Override
  public AlertType type() {
    return AlertType.RESERVATION_STARTED;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "are now available")
        .say(planBlock.hardware() + " are active." + planBlock.reclaimSentence(draft));
    describe(draft, "Check that the instances are being used:");
  }
}
