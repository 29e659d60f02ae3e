package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Stage;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Trait;
import io.hpmon.rules.reserved.Countdown;
import java.util.Set;

/** A block is about to start. */
record Starting(PlanBlock at, Dependents dependents, Stage stage, boolean first)
    implements BlockFact {
  @Override
  public Set<Trait> traits() {
    return first ? Set.of() : Set.of(Trait.LATER_STAGE);
  }

  @Override
  public AlertType type() {
    return AlertType.RESERVATION_STARTING;
  }

  @Override
  public void word(Draft draft) {
    begin(draft, "start " + Countdown.ahead(draft, at.start()))
        .say(
            at.hardware()
                + " become available at "
                + draft.when(at.start())
                + ", and are paid for from then on.")
        .detail("stage", stage.label())
        .step("Have the " + dependents.users() + " that are to use them ready by then.");
  }
}
