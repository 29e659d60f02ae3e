package io.hpmon.rules.plan;

import io.hpmon.model.Audience;
import io.hpmon.model.Plan;
import io.hpmon.model.Subject;
import io.hpmon.rules.engine.Draft;
import org.jspecify.annotations.Nullable;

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

  /** With its times, since a new end is new news. */
  @Override
  default @Nullable String sharedAs() {
    return PlanFact.super.sharedAs() + " " + at().block().start() + " " + at().block().end();
  }

  @Override
  default Draft begin(Draft draft, String title) {
    return at().begin(draft, title);
  }

  @Override
  default Audience audience() {
    return at().audience();
  }
}
