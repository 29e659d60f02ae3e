package io.hpmon.rules.plan;

import io.hpmon.model.Audience;
import io.hpmon.model.Plan;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.review.Draft;
import org.jspecify.annotations.Nullable;

/** A fact about one block. */
interface BlockFact extends PlanFact {
  PlanBlock planBlock();

  @Override
  default Plan plan() {
    return planBlock().plan();
  }

  @Override
  default AlertSubject subject() {
    return planBlock().subject();
  }

  /** With its times, since a new end is new news. */
  @Override
  default @Nullable String sharedAs() {
    return PlanFact.super.sharedAs()
        + " "
        + planBlock().block().start()
        + " "
        + planBlock().block().end();
  }

  @Override
  default Draft begin(Draft draft, String title) {
    return planBlock().begin(draft, title);
  }

  @Override
  default Audience audience() {
    return planBlock().audience();
  }
}
