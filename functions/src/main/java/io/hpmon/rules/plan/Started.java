package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.rules.engine.Draft;

/** A block was seen to become active. */
record Started(PlanBlock at) implements BlockFact {
  @Override
  public AlertType type() {
    return AlertType.RESERVATION_STARTED;
  }

  @Override
  public void word(Draft draft) {
    begin(draft, "are now available").say(at.hardware() + " are active." + at.until(draft));
    describe(draft, "Check that the instances come into use:");
  }
}
