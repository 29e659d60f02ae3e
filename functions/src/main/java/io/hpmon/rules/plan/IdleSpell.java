package io.hpmon.rules.plan;

import io.hpmon.model.Meter;
import io.hpmon.model.Plan;
import io.hpmon.model.Terms;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Review;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** What a plan's idle instances have cost since it fell idle. */
final class IdleSpell {
  /** The meter's running total when the spell began. */
  private static final String MARK = "idle-cost";

  private IdleSpell() {}

  /** Call it once the idle rule has run. */
  static void follow(Review review, Plan plan, String key) {
    if (review.timing(key)) {
      review.keepMark(MARK);
      if (review.recall(MARK) == null) {
        total(review, Terms.of(plan))
            .ifPresent(total -> review.remember(MARK, total.toPlainString()));
      }
    }
  }

  static void word(Review review, Plan plan, Draft draft) {
    Terms terms = Terms.of(plan);
    String before = review.recall(MARK);
    if (before != null && !terms.rates().isEmpty()) {
      BigDecimal cost =
          total(review, terms)
              .orElseThrow()
              .subtract(new BigDecimal(before))
              .setScale(2, RoundingMode.HALF_UP);
      draft
          .say(
              "Its idle instances cost "
                  + Words.money(cost, plan.currency())
                  + " in the time that was counted.")
          .detail("idleCost", cost);
    }
  }

  private static Optional<BigDecimal> total(Review review, Terms terms) {
    return Optional.ofNullable(Metering.upToDate(review, terms)).map(Meter::idleCost);
  }
}
