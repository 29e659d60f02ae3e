package io.hpmon.cost;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.money.UsageTally;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One plan's billing terms, and its use as counted by each scope that sees the plan.
 *
 * @param counts with the owner's scope first
 */
@Internal
public record PlanCosts(Scope scope, BillingTerms terms, List<ScopeCount> counts) {
  /**
   * Reserved time within one UTC day, in which neither the number of instances nor the rate
   * changes.
   */
  record Period(Instant day, Instant from, Instant to, Charge charge) {}

  /** Uses only the meter and no ledger pages, so it covers the last 30 days. */
  public static PlanCosts recent(Scope scope, BillingTerms terms, @Nullable UsageMeter meter) {
    return new PlanCosts(scope, terms, List.of(ScopeCount.of(scope, meter)));
  }

  /** The same, from the state of a scope that has the plan. */
  public static PlanCosts recent(ScopeState state, Reserved reserved, Instant now) {
    BillingTerms terms = reserved.terms();
    UsageMeter stored = requireNonNull(state.resources().get(reserved.arn())).memory().meter();
    return recent(state.scope(), terms, Ledger.upToDate(state.head(), terms, stored, now));
  }

  public Charge last30Days(Instant now) {
    return over(now.minus(UsageMeter.RECENT), now);
  }

  /** Also counts what these other scopes have in their meters. */
  public PlanCosts withMetersOf(List<ScopeState> others, Instant now) {
    var all = new ArrayList<>(counts);
    for (ScopeState other : others) {
      Tracked tracked = other.resources().get(terms.arn());
      if (tracked != null) {
        all.add(
            ScopeCount.of(
                other.scope(),
                Ledger.upToDate(other.head(), terms, tracked.memory().meter(), now)));
      }
    }
    return new PlanCosts(scope, terms, all);
  }

  /** The most instances that were in use at once. Empty if no use in the period is known. */
  public OptionalInt mostInUse(Instant from, Instant to) {
    return counts.stream()
        .flatMap(count -> count.overlapping(from, to).stream())
        .filter(tally -> tally.known() > 0 && tally.to().isAfter(from))
        .mapToInt(UsageTally::mostInUse)
        .max();
  }

  public boolean priced() {
    return !terms.rates().isEmpty();
  }

  public Charge over(Instant from, Instant to) {
    return periods(from, to).stream().map(Period::charge).reduce(Charge.NONE, Charge::plus);
  }

  /** The charge of each UTC day that has reserved time, by the start of the day. */
  public NavigableMap<Instant, Charge> byDay(Instant from, Instant to) {
    var days = new TreeMap<Instant, Charge>();
    periods(from, to).forEach(period -> days.merge(period.day(), period.charge(), Charge::plus));
    return days;
  }

  List<Period> periods(Instant from, Instant to) {
    var periods = new ArrayList<Period>();
    NavigableSet<Instant> changeTimes = terms.changeTimes();
    Instant end =
        Collections.min(List.of(to.truncatedTo(ChronoUnit.SECONDS), terms.end().orElse(from)));
    Instant start =
        Collections.max(List.of(from.truncatedTo(ChronoUnit.SECONDS), terms.start().orElse(to)));
    while (start.isBefore(end)) {
      Instant day = start.truncatedTo(ChronoUnit.DAYS);
      Instant change = requireNonNullElse(changeTimes.higher(start), end);
      Instant next = Collections.min(List.of(end, day.plus(Duration.ofDays(1)), change));
      if (terms.instancesAt(start) > 0) {
        periods.add(new Period(day, start, next, charge(start, next)));
      }
      start = next;
    }
    return periods;
  }

  /** The number of instances and the rate must not change within this period. */
  private Charge charge(Instant from, Instant to) {
    long reserved = terms.instanceSeconds(from, to);
    UsageTally seen = bestCount(from, to);
    BillingTerms.Rate rate = terms.rateAt(from).orElse(null);
    // A difference of rounded running totals, so that a plan's days add up to its fee.
    BigDecimal cost =
        rate == null
            ? null
            : rate.priceOf(terms.instanceSeconds(rate.from(), to), 2)
                .subtract(rate.priceOf(terms.instanceSeconds(rate.from(), from), 2));
    // Each scope knows only what its own groups lack.
    long unavailable =
        counts.size() == 1
            ? seen.unavailableSeconds()
            : counts.stream().mapToLong(count -> count.sum(from, to).unavailableSeconds()).sum();
    return Charge.of(
        reserved,
        seen,
        unavailable,
        rate != null && rate.estimated() ? reserved : seen.estimated(),
        cost);
  }

  /**
   * The count of the scope that observed most of the period. Each part that this scope estimated or
   * missed is taken from the scope that observed most of that part.
   */
  private UsageTally bestCount(Instant from, Instant to) {
    Comparator<UsageTally> fuller =
        Comparator.comparingLong(UsageTally::observed).thenComparingLong(UsageTally::known);
    ScopeCount best =
        Collections.max(counts, Comparator.comparing(count -> count.sum(from, to), fuller));
    UsageTally whole = best.sum(from, to);
    if (counts.size() == 1 || whole.observed() >= terms.instanceSeconds(from, to)) {
      return whole;
    }
    var cuts = new TreeSet<Instant>();
    best.overlapping(from, to).forEach(tally -> cuts.addAll(List.of(tally.from(), tally.to())));
    NavigableSet<Instant> inside = cuts.subSet(from, false, to, false);
    if (inside.isEmpty()) {
      return whole;
    }
    var total = new UsageTally(from, to, 0, 0, 0);
    for (Instant start = from; start.isBefore(to); ) {
      Instant end = requireNonNullElse(inside.higher(start), to);
      UsageTally own = best.sum(start, end);
      total =
          total.plus(
              own.observed() >= terms.instanceSeconds(start, end) ? own : bestCount(start, end));
      start = end;
    }
    return total;
  }
}
