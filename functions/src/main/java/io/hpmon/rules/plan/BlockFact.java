package io.hpmon.rules.plan;

import io.hpmon.model.Plan;
import io.hpmon.model.Subject;
import io.hpmon.rules.engine.Draft;

/** A fact about one block. */
interface BlockFact extends PlanFact {
  PlanBlock at();

  @Override
  default Plan plan() {
    return at().plan();
  }

  @Override
  default Subject subject() {
    return at().subject();
  }

  @Override
  default Draft begin(Draft draft, String title) {
    return at().begin(draft, title);
  }
}
