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
            "Plan %s%s has disappeared from account %s%s. That account cannot start new work on the plan."
                .formatted(plan.name(), ofHardware(), account, until));
    if (ownedByAnotherAccount(draft)) {
      draft
          .say(
              "If the owner stopped sharing the plan, work that is already running continues until"
                  + " the plan ends.")
          .step("Ask " + owner() + " whether the plan is still shared in AWS RAM.");
    } else {
      draft.step("Ask AWS Support what happened to the plan, and give its ARN.");
    }
    draft.step(
        "Find other capacity for the "
            + dependents.users()
            + " that use the plan. Until then, do not stop running work, because it could not start"
            + " again.");
  }
}
