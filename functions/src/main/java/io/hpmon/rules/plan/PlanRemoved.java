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

  /** A plan can be unshared from one account only, so each account sends its own alert. */
  @Override
  public @Nullable String sharedAs() {
    return null;
  }

  @Override
  public boolean concernsOtherAccounts() {
    return false;
  }

  @Override
  public void writeText(Draft draft) {
    String account = draft.scope().account();
    String until =
        plan.lastEnd().map(end -> ", though it was to run until " + draft.when(end)).orElse("");
    begin(draft, "is no longer available in account " + account)
        .detail("account", account)
        .say(
            "Plan %s%s has vanished from account %s%s. Nothing new can start on it there."
                .formatted(plan.name(), ofHardware(), account, until));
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
