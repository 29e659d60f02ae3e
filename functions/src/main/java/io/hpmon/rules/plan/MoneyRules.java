package io.hpmon.rules.plan;

import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Plan;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.review.Review;
import io.hpmon.review.ScopeView;
import io.hpmon.rules.reserved.FailedExtensions;
import io.hpmon.rules.reserved.Idleness;
import io.hpmon.rules.reserved.Metering;
import java.time.Duration;
import java.time.Instant;

/** The rules about what a plan costs: its purchase, its use, its renewal and its extensions. */
record MoneyRules(Review review, Plan plan) {
  private static final Duration LONG_PLAN = Duration.ofDays(30);
  private static final Duration WEEK = Duration.ofDays(7);
  private static final String RENEWAL_AHEAD = "ahead";
  private static final String UNDERUSED = "underused";
  private static final String WANTED_ELSEWHERE = "wanted-elsewhere";

  void apply() {
    FailedExtensions.report(
        review, plan.bought(), extension -> new ExtensionFailed(plan, extension));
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

  /**
   * Sends the notice once, when the end comes within the warning period. A mark records that the
   * end was seen before that period, so an end that is first seen inside it gets no notice.
   */
  private void renewal(PlanBlock planBlock) {
    String end = planBlock.end().toString();
    boolean seenBeforeWarning = end.equals(review.storedMark(RENEWAL_AHEAD));
    if (!plan.terms().start().orElse(planBlock.end()).plus(LONG_PLAN).isBefore(planBlock.end())
        || !review.now().isBefore(planBlock.reclaimTime())) {
      return;
    }
    if (review.now().isBefore(planBlock.end().minus(review.thresholds().renewalWarning()))
        || (seenBeforeWarning && !review.seen())) {
      review.setMark(RENEWAL_AHEAD, end);
    } else if (seenBeforeWarning && Successor.of(review.view(), planBlock, 0).isEmpty()) {
      review.notice(
          new RenewalDue(Dependents.of(review, plan), ExtensionAdvice.of(review, planBlock)));
    }
  }

  private void underused() {
    review.keepMark(UNDERUSED);
    Instant now = review.now();
    String lastSent = review.storedMark(UNDERUSED);
    if (!review.seen()
        || (lastSent != null && now.isBefore(Instant.parse(lastSent).plus(PlanUnderused.EVERY)))) {
      return;
    }
    PlanCosts costs = Metering.recent(review, plan);
    BillingTerms terms = costs.terms();
    // Judge only a plan that ran a week ago, runs now, and has more than a week left.
    if (terms.instancesAt(now) == 0
        || terms.instancesAt(now.minus(WEEK)) == 0
        || !terms.end().orElseThrow().isAfter(now.plus(WEEK))) {
      return;
    }
    if (!isUnderused(costs.over(now.minus(WEEK), now))) {
      return;
    }
    // Groups in other accounts may have wanted the idle instances. Asking takes queries, so an
    // answer that explains them, or none at all, is taken to hold for an hour.
    ScopeView view = review.view();
    if (review.storedMark(WANTED_ELSEWHERE) == null
        || view.window().isDue(Duration.ofHours(1), plan.arn())) {
      Charge week =
          view.otherAccounts()
              .statesOfShortAccounts(plan.arn())
              .map(others -> costs.withMetersOf(others, now).over(now.minus(WEEK), now))
              .orElse(null);
      if (week != null && isUnderused(week)) {
        var fact = new PlanUnderused(plan, Dependents.of(review, plan), costs, week);
        review.noticeOnce(UNDERUSED, now.toString(), false, fact);
        return;
      }
    }
    review.setMark(WANTED_ELSEWHERE, "");
  }

  /** Only idle time that could have been put to use counts against a plan. */
  private boolean isUnderused(Charge week) {
    return week.unknown() == 0
        && Idleness.isIdle(
            week.reserved() - week.unwanted(),
            week.reserved(),
            review.thresholds().underusedBelow());
  }
}
