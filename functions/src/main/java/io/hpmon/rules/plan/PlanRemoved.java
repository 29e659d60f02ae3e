package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.rules.engine.Draft;

/** A plan with time left has vanished. */
record PlanRemoved(Plan plan) implements PlanFact {
  @Override
  public AlertType type() {
    return AlertType.PLAN_REMOVED;
  }

  @Override
  public void word(Draft draft) {
    begin(draft, "is no longer available")
        .say(
            "Plan "
                + plan.name()
                + ofHardware()
                + " has vanished from this account"
                + plan.lastEnd()
                    .map(end -> ", though it was to run until " + draft.when(end))
                    .orElse("")
                + ". Nothing new can start on it.")
        .step(
            draft.scope().owns(plan.arn())
                ? "Ask AWS Support what became of it, quoting its ARN."
                : "Ask the account that owns it whether it was unshared in AWS RAM.")
        .step("Move the instance groups and jobs that name it to other capacity.");
  }
}
