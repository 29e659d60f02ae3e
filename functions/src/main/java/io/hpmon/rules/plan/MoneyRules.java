package io.hpmon.rules.plan;

import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanBook;
import io.hpmon.model.Extension;
import io.hpmon.model.Plan;
import io.hpmon.model.Purchase;
import io.hpmon.model.Terms;
import io.hpmon.rules.engine.Review;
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
      review.notice(new Purchased(plan));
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
        if (!past && review.recall(mark) == null) {
          review.endAcknowledgements();
        }
        review.once(mark, past, new ExtensionFailed(plan, extension));
      }
    }
  }

  /** Only an end that was seen beyond the warning can come within it. */
  private void renewal(PlanBlock at) {
    String end = at.end().toString();
    boolean armed = end.equals(review.recall(RENEWAL_AHEAD));

    if (!plan.terms().start().orElse(at.end()).plus(LONG_PLAN).isBefore(at.end())
        || !review.now().isBefore(at.reclaimTime())) {
      return;
    }
    if (review.now().isBefore(at.end().minus(review.thresholds().renewalWarning()))
        || (armed && !review.seen())) {
      review.remember(RENEWAL_AHEAD, end);
    } else if (armed && Successor.of(review.view(), at).isEmpty()) {
      review.notice(new Renewal(at, Dependents.of(review, plan), Choice.of(review, at)));
    }
  }

  private void underused() {
    review.keepMark(UNDERUSED);
    Instant now = review.now();
    String last = review.recall(UNDERUSED);
    if (!review.seen()
        || (last != null && now.isBefore(Instant.parse(last).plus(UNDERUSED_EVERY)))) {
      return;
    }
    PlanBook book = Metering.recent(review, plan);
    Terms terms = book.terms();
    // A plan's first hours are no week.
    if (terms.instancesAt(now) == 0
        || terms.instancesAt(now.minus(WEEK)) == 0
        || !terms.end().orElseThrow().isAfter(now.plus(WEEK))) {
      return;
    }
    Charge week = book.over(now.minus(WEEK), now);
    if (week.unknown() == 0
        && BigDecimal.valueOf(week.used() * 100)
                .compareTo(
                    review
                        .thresholds()
                        .underusedBelow()
                        .multiply(BigDecimal.valueOf(week.reserved())))
            < 0) {
      review.once(
          UNDERUSED,
          now.toString(),
          false,
          new Underused(plan, Dependents.of(review, plan), book, week));
    }
  }
}
