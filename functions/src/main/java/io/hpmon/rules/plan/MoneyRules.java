package io.hpmon.rules.plan;

import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Plan;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.review.Review;
import io.hpmon.rules.reserved.Metering;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;

/** The rules about what a plan costs: its purchase, its use, its renewal and its extensions. */
record MoneyRules(Review review, Plan plan) {
  private static final Duration LONG_PLAN = Duration.ofDays(30);
  private static final Duration WEEK = Duration.ofDays(7);
  private static final Duration UNDERUSED_EVERY = Duration.ofDays(30);
  private static final String RENEWAL_AHEAD = "ahead";

  private static final String UNDERUSED = "underused";

  void apply() {
    failedExtensions();
    if (!plan.hasTimeLeft(review.now())) {
      return;
    }
    if (review.before() == null
        && !review.firstSight()
        && !plan.has("Failed")
        && review.view().scope().owns(plan.arn())) {
      review.notice(new PlanPurchased(plan));
    }
    plan.lastBlock().ifPresent(block -> renewal(new PlanBlock(plan, block)));
    underused();
  }

  private void failedExtensions() {
    Plan previous = review.previous(Plan.class);
    Purchase purchase = Purchase.of(plan);
    for (Extension extension : purchase.extensions()) {
      if (extension.failed()) {
        String mark = "extension-failed|" + extension.id();
        // What the first reading of a history shows may be long past.
        boolean past =
            previous == null
                || Purchase.of(previous).history() == null
                || purchase.paidUntil(extension.start().plusSeconds(1));
        if (!past && review.storedMark(mark) == null) {
          review.endAcknowledgements();
        }
        review.noticeOnce(mark, past, new ExtensionFailed(plan, extension));
      }
    }
  }

  /** Only an end that was seen beyond the warning can come within it. */
  private void renewal(PlanBlock planBlock) {
    String end = planBlock.end().toString();
    boolean armed = end.equals(review.storedMark(RENEWAL_AHEAD));

    if (!plan.terms().start().orElse(planBlock.end()).plus(LONG_PLAN).isBefore(planBlock.end())
        || !review.now().isBefore(planBlock.reclaimTime())) {
      return;
    }
    if (review.now().isBefore(planBlock.end().minus(review.thresholds().renewalWarning()))
        || (armed && !review.seen())) {
      review.setMark(RENEWAL_AHEAD, end);
    } else if (armed && Successor.of(review.view(), planBlock).isEmpty()) {
      review.notice(
          new RenewalDue(
              planBlock, Dependents.of(review, plan), ExtensionAdvice.of(review, planBlock)));
    }
  }

  private void underused() {
    review.keepMark(UNDERUSED);
    Instant now = review.now();
    String last = review.storedMark(UNDERUSED);
    if (!review.seen()
        || (last != null && now.isBefore(Instant.parse(last).plus(UNDERUSED_EVERY)))) {
      return;
    }
    PlanCosts costs = Metering.recent(review, plan);
    BillingTerms terms = costs.terms();
    // A plan's first hours are no week.
    if (terms.instancesAt(now) == 0
        || terms.instancesAt(now.minus(WEEK)) == 0
        || !terms.end().orElseThrow().isAfter(now.plus(WEEK))) {
      return;
    }
    Charge week = costs.over(now.minus(WEEK), now);
    if (week.unknown() == 0
        && BigDecimal.valueOf(week.used() * 100)
                .compareTo(
                    review
                        .thresholds()
                        .underusedBelow()
                        .multiply(BigDecimal.valueOf(week.reserved())))
            < 0) {
      review.noticeOnce(
          UNDERUSED,
          now.toString(),
          false,
          new PlanUnderused(plan, Dependents.of(review, plan), costs, week));
    }
  }
}
