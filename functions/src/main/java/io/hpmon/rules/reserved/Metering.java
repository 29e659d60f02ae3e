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
 * Keeps the meter of reserved capacity, and writes its page of the ledger whenever that has
 * something new.
 */
@Internal
public final class Metering {
  private Metering() {}

  public static void apply(Review review, Reserved reserved) {

    UsageMeter meter = review.meter();
    Instant now = review.now();
    Instant lastPoll = review.view().window().lastPollOrNow();
    RecentUse.follow(review, reserved);
    if (review.gone()) {
      if (!requireNonNull(review.before()).gone()) {
        // Its state will be forgotten, so the ledger needs its terms even if nothing was counted.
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
      read(review, reserved, meter, lastPoll);
    }
  }

  /** The meter as of this poll, which is not stored. */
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

  private static void read(Review review, Reserved reserved, UsageMeter meter, Instant lastPoll) {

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
    review.setMeter(counted.afterPageStored(), page.tallies().isEmpty() ? null : page);
  }
}
