package io.hpmon.cost;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.money.UsageTally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every plan's account, each once however many scopes see it. */
@Internal
public record Ledger(List<PlanCosts> plans) {
  /** One plan in a period. */
  public record Line(PlanCosts costs, Charge charge) {}

  /** What one scope knows of one plan. */
  private record Entry(Scope scope, BillingTerms terms, List<UsageTally> tallies) {}

  /** The pages have all until each plan's last change, and the states the time since. */
  public static Ledger of(List<LedgerPage> pages, List<ScopeState> states, Instant now) {
    var entries = new TreeMap<String, Map<Scope, Entry>>();
    pages.stream()
        .sorted(Comparator.comparing(LedgerPage::writtenAt))
        .forEach(page -> enter(entries, new Entry(page.scope(), page.terms(), page.tallies())));
    for (ScopeState state : states) {
      for (Tracked tracked : state.resources().values()) {
        if (tracked.resource() instanceof Reserved reserved && !tracked.gone()) {
          BillingTerms terms = reserved.terms();
          enter(
              entries,
              new Entry(
                  state.scope(),
                  terms,
                  latest(state.head(), terms, tracked.memory().meter(), now)));
        }
      }
    }
    return new Ledger(
        entries.values().stream()
            .map(byScope -> book(byScope.values()))
            .sorted(Comparator.comparing(costs -> costs.terms().name()))
            .toList());
  }

  /** The plans with reserved time in the period. */
  public List<Line> lines(Instant from, Instant to) {
    return plans.stream()
        .map(costs -> new Line(costs, costs.over(from, to)))
        .filter(line -> line.charge().reserved() > 0)
        .toList();
  }

  /** By currency, which is empty where AWS names none. A plan without a price is in none. */
  public static SortedMap<String, Charge> totals(List<Line> lines) {
    var totals = new TreeMap<String, Charge>();
    lines.stream()
        .filter(line -> line.costs().priced())
        .forEach(
            line ->
                totals.merge(
                    requireNonNullElse(line.costs().terms().currency(), ""),
                    line.charge(),
                    Charge::plus));
    return totals;
  }

  /** The meter until now. Nothing is assumed of a scope that is no longer watched. */
  public static @Nullable UsageMeter upToDate(
      ScopeHead head, BillingTerms terms, @Nullable UsageMeter meter, Instant now) {
    Instant lastPoll = requireNonNullElse(head.polledAt(), now);
    return meter == null
        ? null
        : meter.countedUntil(terms, lastPoll, head.retired() ? lastPoll : now);
  }

  private static List<UsageTally> latest(
      ScopeHead head, BillingTerms terms, @Nullable UsageMeter meter, Instant now) {
    UsageMeter counted = upToDate(head, terms, meter, now);
    return counted == null ? List.of() : counted.tallies();
  }

  private static void enter(Map<String, Map<Scope, Entry>> entries, Entry later) {
    Map<Scope, Entry> byScope =
        entries.computeIfAbsent(later.terms().arn(), unused -> new LinkedHashMap<>());
    Entry earlier = byScope.get(later.scope());
    List<UsageTally> tallies = earlier == null ? new ArrayList<>() : earlier.tallies();
    tallies.addAll(later.tallies());
    byScope.put(later.scope(), new Entry(later.scope(), later.terms(), tallies));
  }

  /**
   * A tally that both a page and the meter have is taken from the meter, where it may have grown.
   */
  private static PlanCosts book(Collection<Entry> entries) {
    List<Entry> ownerFirst =
        entries.stream()
            .sorted(
                Comparator.comparing((Entry entry) -> entry.scope().owns(entry.terms().arn()))
                    .thenComparing(entry -> entry.terms().end().orElse(Instant.MIN))
                    .reversed())
            .toList();
    return new PlanCosts(
        ownerFirst.get(0).scope(),
        ownerFirst.get(0).terms(),
        ownerFirst.stream().map(entry -> PlanCosts.byStart(entry.tallies())).toList());
  }
}
