package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;

/** A block's time is running, and it has not started. */
record BlockLate(PlanBlock planBlock) implements BlockFact {
  @Override
  public AlertType type() {
    return AlertType.RESERVATION_LATE;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "have not started")
        .say(
            planBlock.hardware()
                + " were due at "
                + draft.when(planBlock.start())
                + ", but the block is still "
                + planBlock.block().status()
                + ". Reserved time is passing.")
        .quote("AWS says of the plan", plan().statusMessage());
    describe(draft, "See whether the plan is still Pending, which means unpaid:");
    forOwner(
        draft,
        "check the payment, and if it went through, open a case with AWS Support now, quoting the"
            + " plan ARN.");
  }
}
