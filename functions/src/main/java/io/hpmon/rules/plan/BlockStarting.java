package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.Countdown;
import io.hpmon.rules.reserved.StartWarning;
import java.util.Set;

/** A block is about to start. */
record BlockStarting(PlanBlock planBlock, Dependents dependents, StartWarning warning)
    implements BlockFact {
  @Override
  public Set<TriageHint> hints() {
    return warning.hints();
  }

  @Override
  public AlertType type() {
    return AlertType.RESERVATION_STARTING;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "start " + Countdown.ahead(draft, planBlock.start()))
        .say(
            "%s become available at %s, and are paid for from that time."
                .formatted(planBlock.hardware(), draft.when(planBlock.start())))
        .detail("stage", warning.stage().label())
        .step(
            "Make sure that the "
                + dependents.users()
                + " that will use these instances are ready by then.");
  }
}
