package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Reserved;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.money.Occupancy;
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
      countGone(review, reserved, requireNonNullElse(meter, UsageMeter.start(now, null)), lastPoll);
    } else if (meter == null) {
      if (review.seen() && reserved.hasTimeLeft(now)) {
        review.setMeter(
            UsageMeter.start(now, reserved.instancesInUse())
                .withOccupancy(occupancy(review, reserved)),
            null);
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

  /**
   * A plan that is no longer shared with this account is gone, but its groups keep their instances.
   */
  private static void countGone(
      Review review, Reserved reserved, UsageMeter meter, Instant lastPoll) {
    Occupancy occupancy = occupancy(review, reserved);
    if (requireNonNull(review.before()).gone() && occupancy.equals(meter.occupancyOrNone())) {
      return;
    }
    // The state will be deleted, so the ledger needs the terms even if nothing was counted.
    BillingTerms terms =
        reserved.terms().openEnded() ? reserved.terms().endingAt(review.now()) : reserved.terms();
    UsageMeter closed =
        meter.countedUntil(terms, lastPoll, review.now()).withCount(null).withOccupancy(occupancy);
    review.setMeter(closed.afterPageStored(), closed.page(review.view().scope(), terms));
  }

  /** A plan that is over has no occupancy, so later changes to its groups cost no write. */
  private static Occupancy occupancy(Review review, Reserved reserved) {
    return reserved.hasTimeLeft(review.now())
        ? Occupancies.of(review.view(), reserved)
        : Occupancy.NONE;
  }

  private static void countReading(
      Review review, Reserved reserved, UsageMeter meter, Instant lastPoll) {
    BillingTerms terms = reserved.terms();
    Reserved previous = (Reserved) requireNonNull(review.before()).resource();
    Occupancy occupancy = occupancy(review, reserved);
    if (Objects.equals(meter.inUse(), reserved.instancesInUse())
        && occupancy.equals(meter.occupancyOrNone())
        && !meter.hasGap(terms, lastPoll, review.now())
        && (previous.equals(reserved) || previous.terms().equals(terms))) {
      review.setMeter(meter.withCount(meter.inUse()), null);
      return;
    }
    UsageMeter counted =
        meter
            .countedUntil(terms, lastPoll, review.now())
            .withCount(reserved.instancesInUse())
            .withOccupancy(occupancy);
    LedgerPage page = counted.page(review.view().scope(), terms);
    // The last page must have the plan's end, because all its pages expire by that.
    boolean endMoved = !meter.tallies().isEmpty() && !previous.terms().end().equals(terms.end());
    review.setMeter(counted.afterPageStored(), page.tallies().isEmpty() && !endMoved ? null : page);
  }
}
