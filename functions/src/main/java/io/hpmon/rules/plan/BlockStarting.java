package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Stage;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.Countdown;
import java.util.Set;

/** A block is about to start. {@code first} is true for the first warning of this start time. */
record BlockStarting(PlanBlock planBlock, Dependents dependents, Stage stage, boolean first)
    implements BlockFact {
  @Override
  public Set<TriageHint> hints() {
    return first ? Set.of() : Set.of(TriageHint.LATER_STAGE);
  }

  @Override
  public AlertType type() {
    return AlertType.RESERVATION_STARTING;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "start " + Countdown.ahead(draft, planBlock.start()))
        .say(
            "%s become available at %s, and are paid for from then on."
                .formatted(planBlock.hardware(), draft.when(planBlock.start())))
        .detail("stage", stage.label())
        .step("Have the " + dependents.users() + " that are to use them ready by then.");
  }
}
