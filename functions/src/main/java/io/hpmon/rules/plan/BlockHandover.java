package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;
import io.hpmon.rules.reserved.Countdown;

/** A block ends just as the next begins, and its instances may be replaced. */
record BlockHandover(PlanBlock planBlock, Dependents dependents) implements BlockFact {
  @Override
  public AlertType type() {
    return AlertType.RESERVATION_HANDOVER;
  }

  @Override
  public void writeText(Draft draft) {
    String reclaim = draft.when(planBlock.reclaimTime());
    begin(draft, "may be replaced " + Countdown.ahead(draft, planBlock.reclaimTime()))
        .say(
            "One block of %s ends at %s, and the next block begins at the same time."
                .formatted(planBlock.hardware(), draft.when(planBlock.end())))
        .say(
            "If the two blocks were bought together, AWS may terminate the instances from "
                + reclaim
                + " and start new ones. If the second block is an extension, the instances keep"
                + " running.");
    if (dependents.drained()) {
      draft
          .say("No work is affected: none of the instances is in use.")
          .step(
              "Do not start work on these instances that must still be running at "
                  + reclaim
                  + ".");
    } else {
      dependents.targets().forEach(target -> draft.step(target.preparationAdvice(reclaim)));
    }
  }
}
