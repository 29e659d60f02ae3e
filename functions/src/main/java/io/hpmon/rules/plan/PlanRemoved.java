package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.review.Draft;
import org.jspecify.annotations.Nullable;

/** A plan with time left has vanished. */
record PlanRemoved(Plan plan, Dependents dependents) implements PlanFact {
  @Override
  public AlertType type() {
    return AlertType.PLAN_REMOVED;
  }

  /** It is news of this account alone. */
  @Override
  public @Nullable String sharedAs() {
    return null;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "is no longer available")
        .say(
            "Plan "
                + plan.name()
                + ofHardware()
                + " has vanished from this account"
                + plan.lastEnd()
                    .map(end -> ", though it was to run until " + draft.when(end))
                    .orElse("")
                + ". Nothing new can start on it.");
    if (ownedByAnotherAccount(draft)) {
      draft
          .say("If it was unshared, what already runs on it goes on until it ends.")
          .step("Ask " + owner() + " whether it was unshared in AWS RAM.");
    } else {
      draft.step("Ask AWS Support what became of it, quoting its ARN.");
    }
    draft.step(
        "Find other capacity for the "
            + dependents.users()
            + " that name it. Stop nothing that still runs until you have: it could not start"
            + " again.");
  }
}
