package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import java.time.Duration;
import java.time.Instant;

/** A HyperPod plan is about to start with no instance group on it. */
record Unattached(Plan plan, Instant start) implements PlanFact {
  @Override
  public AlertType type() {
    return AlertType.PLAN_UNATTACHED;
  }

  @Override
  public void word(Draft draft) {
    begin(
            draft,
            "starts in "
                + Words.span(Duration.between(draft.now(), start))
                + " with no instance group on it")
        .say(
            "Plan "
                + plan.name()
                + ofHardware()
                + " starts at "
                + draft.when(start)
                + ". No instance group in this account and Region names it, so it would be paid for"
                + " and unused.")
        .detail("startTime", start)
        .step(
            "Add an instance group with this TrainingPlanArn to a cluster in the zone of the plan."
                + " To find one:",
            "list-clusters")
        .step("If another account will use the plan, there is nothing to do.");
  }
}
