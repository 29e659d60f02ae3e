package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.rules.engine.Draft;

/** A block is over. */
record Expired(PlanBlock at) implements BlockFact {
  @Override
  public AlertType type() {
    return AlertType.RESERVATION_EXPIRED;
  }

  @Override
  public void word(Draft draft) {
    begin(draft, "have expired").say("The reservation of " + at.hardware() + " is over.");
    at.resumption(draft);
    draft.step(
        plan().resumesAfter(at.block()).isPresent()
            ? "Leave the instance groups on the plan, and resume jobs from their checkpoints when"
                + " it starts again."
            : "Move the instance groups on this plan to other capacity, or scale them to zero.");
  }
}
