package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;

/** A block is {@code Failed}, and its plan is not. */
record BlockFailed(PlanBlock planBlock) implements BlockFact {
  @Override
  public AlertType type() {
    return AlertType.RESERVATION_FAILED;
  }

  @Override
  public void writeText(Draft draft) {
    String from =
        planBlock.block().start() == null ? "" : ", from " + draft.when(planBlock.start()) + ",";
    begin(draft, "could not be reserved")
        .say(
            "A block of "
                + planBlock.hardware()
                + from
                + " is Failed, so you will not get those instances. The plan itself has not"
                + " failed.")
        .quote("The plan's status message", plan().statusMessage());
    describe(draft, "See which blocks remain:");
    forOwner(draft, "check the payment under Billing.")
        .step("If the work cannot wait, reserve other capacity for the gap, which spends money.");
  }
}
