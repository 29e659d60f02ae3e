package io.hpmon.rules.plan;

import io.hpmon.model.Audience;
import io.hpmon.model.Block;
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

  /** Includes the block's times, so that people are notified again when they change. */
  @Override
  default @Nullable String sharedAs() {
    Block block = planBlock().block();
    return PlanFact.super.sharedAs() + " " + block.start() + " " + block.end();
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
