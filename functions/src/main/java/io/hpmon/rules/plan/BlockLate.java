package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;

/** A block's start time has passed, but the block is not active yet. */
record BlockLate(PlanBlock planBlock) implements BlockFact {
  @Override
  public AlertType type() {
    return AlertType.RESERVATION_LATE;
  }

  @Override
  public void writeText(Draft draft) {
    String due = draft.when(planBlock.start());
    begin(draft, "have not started")
        .say(
            "%s were due at %s, but the block is still %s. You are losing reserved time."
                .formatted(planBlock.hardware(), due, planBlock.block().status()))
        .quote("The plan's status message", plan().statusMessage());
    describe(draft, "See whether the plan is still Pending, which means unpaid:");
    forOwner(
        draft,
        "check the payment. If it succeeded, open a case with AWS Support now and give the plan"
            + " ARN.");
  }
}
