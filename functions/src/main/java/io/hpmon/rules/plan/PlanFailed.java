package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;

/** The plan is {@code Failed}. */
record PlanFailed(Plan plan) implements PlanFact {
  @Override
  public AlertType type() {
    return AlertType.PLAN_FAILED;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "failed")
        .say(
            "Plan %s is Failed, so its capacity%s is not reserved."
                .formatted(plan.name(), ofHardware()))
        .quote("AWS gives the reason", plan.statusMessage())
        .detail(Detail.FAILURE_REASON, plan.statusMessage());
    forOwner(
            draft, "check the payment method and limits under Billing, in case the payment failed.")
        .step(
            "If the capacity is still needed, buy a new plan, which spends money. Then replace the"
                + " old plan's ARN wherever you use it.");
    describe(draft, "See what the plan was for:");
  }
}
