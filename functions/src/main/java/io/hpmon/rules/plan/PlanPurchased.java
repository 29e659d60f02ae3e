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

  /** Only the owner's account raises this alert, so no other account can repeat it. */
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
    String times =
        start == null || end == null
            ? ""
            : ", and runs from " + draft.when(start) + " to " + draft.when(end);
    String payment = plan.has("Pending") ? " Its payment is still pending." : "";
    begin(draft, "was bought" + (fee == null ? "" : " for " + Words.money(fee, plan.currency())))
        .say(
            "Plan "
                + plan.name()
                + ofHardware()
                + " is new in this account"
                + times
                + "."
                + payment)
        .detail("fee", fee)
        .detail("currency", plan.currency())
        .detail("startTime", start)
        .detail("endTime", end);
    if (!terms.rates().isEmpty()) {
      String hourly = Words.money(terms.rates().get(0).priceOf(3600, 2), plan.currency());
      draft.say("That is " + hourly + " per instance-hour, whether the instances are used or not.");
    }
    draft.step(
        "Add the fee to your budget. A purchase cannot be undone. If nobody expected it, look for"
            + " CreateTrainingPlan in CloudTrail to see who made it.");
  }
}
