package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Reserved;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.review.Review;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Updates the usage meter of reserved capacity, and writes a ledger page when there is new data.
 */
@Internal
public final class Metering {
  private Metering() {}

  public static void apply(Review review, Reserved reserved) {
    UsageMeter meter = review.meter();
    Instant now = review.now();
    Instant lastPoll = review.view().window().lastPollOrNow();
    RecentUse.record(review, reserved);
    if (review.gone()) {
      if (!requireNonNull(review.before()).gone()) {
        // The state will be deleted, so the ledger needs the terms even if nothing was counted.
        BillingTerms terms =
            reserved.terms().openEnded() ? reserved.terms().endingAt(now) : reserved.terms();
        UsageMeter closed =
            requireNonNullElse(meter, UsageMeter.start(now, null))
                .countedUntil(terms, lastPoll, now)
                .withCount(null);
        review.setMeter(closed.afterPageStored(), closed.page(review.view().scope(), terms));
      }
    } else if (meter == null) {
      if (review.seen() && reserved.hasTimeLeft(now)) {
        review.setMeter(UsageMeter.start(now, reserved.instancesInUse()), null);
      }
    } else if (!review.seen()) {
      if (reserved.terms().instanceSeconds(lastPoll, now) > 0) {
        review.setMeter(meter.markedUnread(lastPoll), null);
      }
    } else {
      countReading(review, reserved, meter, lastPoll);
    }
  }

  /** The meter, counted up to this poll. The result is not stored. */
  static @Nullable UsageMeter upToDate(Review review, BillingTerms terms) {
    UsageMeter meter = review.meter();
    return meter == null
        ? null
        : meter.countedUntil(terms, review.view().window().lastPollOrNow(), review.now());
  }

  public static PlanCosts recent(Review review, Reserved reserved) {
    BillingTerms terms = reserved.terms();
    return PlanCosts.recent(review.view().scope(), terms, upToDate(review, terms));
  }

  private static void countReading(
      Review review, Reserved reserved, UsageMeter meter, Instant lastPoll) {
    BillingTerms terms = reserved.terms();
    Reserved previous = (Reserved) requireNonNull(review.before()).resource();
    if (Objects.equals(meter.inUse(), reserved.instancesInUse())
        && !meter.hasGap(terms, lastPoll, review.now())
        && (previous.equals(reserved) || previous.terms().equals(terms))) {
      review.setMeter(meter.withCount(meter.inUse()), null);
      return;
    }
    UsageMeter counted =
        meter.countedUntil(terms, lastPoll, review.now()).withCount(reserved.instancesInUse());
    LedgerPage page = counted.page(review.view().scope(), terms);
    // The last page must have the plan's end, because all its pages expire by that.
    boolean endMoved = !meter.tallies().isEmpty() && !previous.terms().end().equals(terms.end());
    review.setMeter(counted.afterPageStored(), page.tallies().isEmpty() && !endMoved ? null : page);
  }
}
