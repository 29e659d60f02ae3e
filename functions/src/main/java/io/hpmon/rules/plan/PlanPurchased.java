package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.review.Draft;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A plan of this account has appeared. */
record PlanPurchased(Plan plan) implements PlanFact {
  @Override
  public AlertType type() {
    return AlertType.PLAN_PURCHASED;
  }

  /** Only its owner says it. */
  @Override
  public @Nullable String sharedAs() {
    return null;
  }

  @Override
  public void writeText(Draft draft) {
    BillingTerms terms = plan.terms();
    BigDecimal fee = BillingTerms.amount(plan.upfrontFee()).orElse(null);
    Instant start = terms.start().orElse(plan.start());
    Instant end = terms.end().orElse(plan.end());
    begin(draft, "was bought" + (fee == null ? "" : " for " + Words.money(fee, plan.currency())))
        .say(
            "Plan "
                + plan.name()
                + ofHardware()
                + " is new in this account"
                + (start == null || end == null
                    ? "."
                    : ", and runs from " + draft.when(start) + " to " + draft.when(end) + ".")
                + (plan.has("Pending") ? " Its payment is still pending." : ""))
        .detail("fee", fee)
        .detail("currency", plan.currency())
        .detail("startTime", start)
        .detail("endTime", end);
    terms.rates().stream()
        .findFirst()
        .ifPresent(
            rate ->
                draft.say(
                    "That is "
                        + Words.money(rate.priceOf(3600, 2), plan.currency())
                        + " an instance-hour, whether it is used or not."));
    draft.step(
        "Enter it in the budget. A purchase is final: if nobody expected it, look for"
            + " CreateTrainingPlan in CloudTrail to see who made it.");
  }
}
