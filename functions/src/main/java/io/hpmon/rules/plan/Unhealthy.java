package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import java.time.Instant;

/** A plan has had unhealthy instances for too long. */
record Unhealthy(Plan plan, Plan.Health health, Instant since) implements PlanFact {
  @Override
  public AlertType type() {
    return AlertType.PLAN_UNHEALTHY;
  }

  @Override
  public void word(Draft draft) {
    begin(draft, "has " + Words.count(health.unhealthy(), "unhealthy instance"))
        .say(
            "Plan "
                + plan.name()
                + " has had unhealthy instances since "
                + draft.when(since)
                + ". They are paid for and cannot run work.")
        .quote(
            "Spare instances available", health.spare() == null ? null : health.spare().toString())
        .detail("unhealthyInstances", health.unhealthy())
        .detail("spareInstances", health.spare());
    describe(draft, "See whether AWS has replaced them yet:");
    forOwner(
        draft, "open a case with AWS Support if the count stays above zero, quoting the plan ARN.");
  }
}
