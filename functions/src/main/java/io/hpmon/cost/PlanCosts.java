package io.hpmon.cost;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.money.UsageTally;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One plan's billing terms, and its use as counted by each scope that sees the plan.
 *
 * @param counts each scope's tallies by start time, with the owner's scope first
 */
@Internal
public record PlanCosts(
    Scope scope, BillingTerms terms, List<NavigableMap<Instant, UsageTally>> counts) {
  /** Uses only the meter and no ledger pages, so it covers the last 30 days. */
  public static PlanCosts recent(Scope scope, BillingTerms terms, @Nullable UsageMeter meter) {
    return new PlanCosts(
        scope, terms, List.of(byStart(meter == null ? List.of() : meter.tallies())));
  }

  static NavigableMap<Instant, UsageTally> byStart(List<UsageTally> tallies) {
    var byStart = new TreeMap<Instant, UsageTally>();
    tallies.forEach(tally -> byStart.put(tally.from(), tally));
    return byStart;
  }

  public boolean priced() {
    return !terms.rates().isEmpty();
  }

  public Charge over(Instant from, Instant to) {
    return byDay(from, to).values().stream().reduce(Charge.NONE, Charge::plus);
  }

  /** The charge of each UTC day that has reserved time, by the start of the day. */
  public NavigableMap<Instant, Charge> byDay(Instant from, Instant to) {
    var days = new TreeMap<Instant, Charge>();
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
        days.merge(day, charge(start, next), Charge::plus);
      }
      start = next;
    }
    return days;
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
    return Charge.of(
        reserved, seen, rate != null && rate.estimated() ? reserved : seen.estimated(), cost);
  }

  /**
   * The count of the scope that observed most of the period. Each part that this scope estimated or
   * missed is taken from the scope that observed most of that part.
   */
  private UsageTally bestCount(Instant from, Instant to) {
    Comparator<UsageTally> fuller =
        Comparator.comparingLong(UsageTally::observed).thenComparingLong(UsageTally::known);
    NavigableMap<Instant, UsageTally> best =
        Collections.max(counts, Comparator.comparing(count -> sum(count, from, to), fuller));
    UsageTally whole = sum(best, from, to);
    if (counts.size() == 1 || whole.observed() >= terms.instanceSeconds(from, to)) {
      return whole;
    }
    var cuts = new TreeSet<Instant>();
    overlapping(best, from, to).forEach(tally -> cuts.addAll(List.of(tally.from(), tally.to())));
    NavigableSet<Instant> inside = cuts.subSet(from, false, to, false);
    if (inside.isEmpty()) {
      return whole;
    }
    var total = new UsageTally(from, to, 0, 0, 0);
    for (Instant start = from; start.isBefore(to); ) {
      Instant end = requireNonNullElse(inside.higher(start), to);
      UsageTally own = sum(best, start, end);
      total =
          total.plus(
              own.observed() >= terms.instanceSeconds(start, end) ? own : bestCount(start, end));
      start = end;
    }
    return total;
  }

  private static Stream<UsageTally> overlapping(
      NavigableMap<Instant, UsageTally> count, Instant from, Instant to) {
    return count.subMap(requireNonNullElse(count.floorKey(from), from), to).values().stream();
  }

  private static UsageTally sum(NavigableMap<Instant, UsageTally> count, Instant from, Instant to) {
    return overlapping(count, from, to)
        .map(tally -> tally.within(from, to))
        .reduce(new UsageTally(from, to, 0, 0, 0), UsageTally::plus);
  }
}
