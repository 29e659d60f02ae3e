package io.hpmon.cost;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.hpmon.Internal;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.money.PlanUser;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.money.UsageTally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The costs of all reserved capacity. A plan that several scopes see is listed once. */
@Internal
public record Ledger(List<PlanCosts> plans) {
  /** One plan's charge for a period. */
  public record Line(PlanCosts costs, Charge charge) {}

  /** What one scope knows of one plan. It last read the terms at {@code readAt}. */
  private record Entry(
      Scope scope,
      BillingTerms terms,
      Instant readAt,
      List<UsageTally> tallies,
      Map<String, PlanUser> users) {}

  /** The pages cover each plan until its last change. The meters in the states cover the rest. */
  public static Ledger of(List<LedgerPage> pages, List<ScopeState> states, Instant now) {
    var entries = new ArrayList<Entry>();
    pages.stream()
        .sorted(Comparator.comparing(LedgerPage::writtenAt))
        .forEach(
            page ->
                entries.add(
                    new Entry(
                        page.scope(),
                        page.terms(),
                        page.writtenAt(),
                        page.tallies(),
                        requireNonNullElse(page.users(), Map.of()))));
    for (ScopeState state : states) {
      for (Tracked tracked : state.resources().values()) {
        if (tracked.resource() instanceof Reserved reserved
            && (!tracked.gone() || tracked.countsGroups())) {
          entries.add(entry(state, tracked, reserved.terms(), now));
        }
      }
    }
    Map<String, List<Entry>> byArn =
        entries.stream().collect(groupingBy(entry -> entry.terms().arn(), TreeMap::new, toList()));
    return new Ledger(
        byArn.values().stream()
            .map(Ledger::costsOfPlan)
            .sorted(Comparator.comparing(costs -> costs.terms().name()))
            .toList());
  }

  private static Entry entry(ScopeState state, Tracked tracked, BillingTerms terms, Instant now) {
    UsageMeter meter = upToDate(state.head(), terms, tracked.memory().meter(), now);
    Instant unreadSince = tracked.gone() ? tracked.goneAt() : tracked.unreadSince();
    Instant readAt =
        requireNonNullElse(unreadSince, requireNonNullElse(state.head().polledAt(), now));
    return meter == null
        ? new Entry(state.scope(), terms, readAt, List.of(), Map.of())
        : new Entry(state.scope(), terms, readAt, meter.tallies(), meter.usersOrEmpty());
  }

  /** The plans with reserved time in the period. */
  public List<Line> lines(Instant from, Instant to) {
    return plans.stream()
        .map(costs -> new Line(costs, costs.over(from, to)))
        .filter(line -> line.charge().reserved() > 0)
        .toList();
  }

  /** Totals by currency, with "" if AWS names none. Plans without a price are left out. */
  public static SortedMap<String, Charge> totals(List<Line> lines) {
    var totals = new TreeMap<String, Charge>();
    for (Line line : lines) {
      if (line.costs().priced()) {
        String currency = requireNonNullElse(line.costs().terms().currency(), "");
        totals.merge(currency, line.charge(), Charge::plus);
      }
    }
    return totals;
  }

  /** Counts the meter up to now, or only up to the last poll if the scope is no longer watched. */
  public static @Nullable UsageMeter upToDate(
      ScopeHead head, BillingTerms terms, @Nullable UsageMeter meter, Instant now) {
    Instant lastPoll = requireNonNullElse(head.polledAt(), now);
    return meter == null
        ? null
        : meter.countedUntil(terms, lastPoll, head.retired() ? lastPoll : now);
  }

  /**
   * Joins one plan's entries, given oldest first. A later entry's terms and tallies replace earlier
   * ones, because a tally may have grown in the meter since its page was written.
   */
  private static PlanCosts costsOfPlan(List<Entry> entries) {
    var byScope = new LinkedHashMap<Scope, Entry>();
    for (Entry entry : entries) {
      Entry earlier = byScope.get(entry.scope());
      List<UsageTally> tallies = earlier == null ? new ArrayList<>() : earlier.tallies();
      tallies.addAll(entry.tallies());
      Map<String, PlanUser> users = earlier == null ? new HashMap<>() : earlier.users();
      users.putAll(entry.users());
      BillingTerms terms =
          earlier == null
              ? entry.terms()
              : entry.terms().keepingPastOf(earlier.terms(), earlier.readAt());
      byScope.put(entry.scope(), new Entry(entry.scope(), terms, entry.readAt(), tallies, users));
    }
    var ownerFirst = new ArrayList<>(byScope.values());
    ownerFirst.sort(
        Comparator.comparing((Entry entry) -> entry.scope().owns(entry.terms().arn()))
            .thenComparing(Ledger::end)
            .reversed());
    return new PlanCosts(
        ownerFirst.get(0).scope(),
        latestTerms(ownerFirst),
        ownerFirst.stream()
            .map(entry -> ScopeCount.of(entry.scope(), entry.tallies(), entry.users()))
            .toList());
  }

  /**
   * The owner's terms, unless another scope has seen an extension since the owner last read them.
   */
  private static BillingTerms latestTerms(List<Entry> ownerFirst) {
    Entry taken = ownerFirst.get(0);
    for (Entry other : ownerFirst) {
      boolean losesThePrice = other.terms().rates().isEmpty() && !taken.terms().rates().isEmpty();
      if (end(other).isAfter(end(taken))
          && other.readAt().isAfter(taken.readAt())
          && !losesThePrice) {
        taken = other;
      }
    }
    return taken.terms();
  }

  private static Instant end(Entry entry) {
    return entry.terms().end().orElse(Instant.MIN);
  }
}
