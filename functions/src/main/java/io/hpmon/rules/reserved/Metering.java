package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cost.PlanBook;
import io.hpmon.model.LedgerPage;
import io.hpmon.model.Meter;
import io.hpmon.model.Reserved;
import io.hpmon.model.Terms;
import io.hpmon.rules.engine.Review;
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

    Meter meter = review.meter();
    Instant now = review.now();
    Instant lastPoll = review.view().beat().last();
    RecentUse.follow(review, reserved);
    if (review.gone()) {
      if (!requireNonNull(review.before()).gone()) {
        // Its state will be forgotten, so the ledger needs its terms even if nothing was counted.
        Terms terms =
            reserved.terms().openEnded() ? reserved.terms().endingAt(now) : reserved.terms();
        Meter closed =
            requireNonNullElse(meter, Meter.start(now, null))
                .until(terms, lastPoll, now)
                .reading(null);
        review.meter(closed.turned(), closed.page(review.view().scope(), terms));
      }
    } else if (meter == null) {
      if (review.seen() && reserved.hasTimeLeft(now)) {
        review.meter(Meter.start(now, reserved.instancesInUse()), null);
      }
    } else if (!review.seen()) {
      if (reserved.terms().reserved(lastPoll, now) > 0) {
        review.meter(meter.unread(lastPoll), null);
      }
    } else {
      read(review, reserved, meter, lastPoll);
    }
  }

  /** The meter as of this poll, which is not stored. */
  static @Nullable Meter upToDate(Review review, Terms terms) {
    Meter meter = review.meter();
    return meter == null ? null : meter.until(terms, review.view().beat().last(), review.now());
  }

  public static PlanBook recent(Review review, Reserved reserved) {
    Terms terms = reserved.terms();
    return PlanBook.recent(review.view().scope(), terms, upToDate(review, terms));
  }

  private static void read(Review review, Reserved reserved, Meter meter, Instant lastPoll) {

    Terms terms = reserved.terms();
    Reserved previous = (Reserved) requireNonNull(review.before()).resource();
    if (Objects.equals(meter.inUse(), reserved.instancesInUse())
        && !meter.gapped(terms, lastPoll, review.now())
        && (previous.equals(reserved) || previous.terms().equals(terms))) {
      review.meter(meter.reading(meter.inUse()), null);
      return;
    }
    Meter counted = meter.until(terms, lastPoll, review.now()).reading(reserved.instancesInUse());
    LedgerPage page = counted.page(review.view().scope(), terms);
    review.meter(counted.turned(), page.tallies().isEmpty() ? null : page);
  }
}
