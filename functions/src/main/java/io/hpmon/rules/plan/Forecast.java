package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Plan;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.reserved.LaterCapacity;
import io.hpmon.model.reserved.ReservedBlock;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What reserved capacity costs in this month and those that follow. */
@Internal
public final class Forecast {
  /**
   * One month's cost in one currency.
   *
   * @param currency "" if AWS names none
   * @param committed what is already bought, spread over its hours
   * @param ifRenewed the same, if what runs now and has no successor went on at its present rate
   */
  public record Month(
      YearMonth month, String currency, BigDecimal committed, BigDecimal ifRenewed) {}

  /**
   * The ARNs of the capacity that is listed, and of the part of it that runs and has no successor.
   */
  private record Outlook(Set<String> live, Set<String> toRenew) {
    static Outlook of(List<ScopeState> states, Instant now) {
      Map<Scope, ScopeState> byScope =
          states.stream().collect(Collectors.toMap(ScopeState::scope, state -> state));
      var outlook = new Outlook(new HashSet<>(), new HashSet<>());
      ReservedBlock.owners(states)
          .forEach(
              (reserved, scope) -> {
                outlook.live.add(reserved.arn());
                if (reserved.runningInstances(now) > 0
                    && !hasSuccessor(reserved, requireNonNull(byScope.get(scope)), now)) {
                  outlook.toRenew.add(reserved.arn());
                }
              });
      return outlook;
    }
  }

  private static final BigDecimal NO_MONEY = new BigDecimal("0.00");

  private Forecast() {}

  /** A row for every month, in each currency that costs anything in one of them. */
  public static List<Month> of(
      List<PlanCosts> plans, List<ScopeState> states, Instant now, int months) {
    YearMonth first = YearMonth.from(now.atZone(ZoneOffset.UTC));
    var outlook = Outlook.of(states, now);
    Map<String, List<PlanCosts>> byCurrency =
        plans.stream()
            .filter(
                plan ->
                    plan.priced()
                        && plan.terms()
                                .instanceSeconds(start(first), start(first.plusMonths(months)))
                            > 0)
            .collect(
                Collectors.groupingBy(
                    plan -> requireNonNullElse(plan.terms().currency(), ""),
                    TreeMap::new,
                    Collectors.toList()));
    var rows = new ArrayList<Month>();
    for (int index = 0; index < months; index++) {
      YearMonth month = first.plusMonths(index);
      byCurrency.forEach(
          (currency, priced) -> rows.add(month(month, currency, priced, outlook, now)));
    }
    return rows;
  }

  public static Instant start(YearMonth month) {
    return month.atDay(1).atStartOfDay(ZoneOffset.UTC).toInstant();
  }

  private static Month month(
      YearMonth month, String currency, List<PlanCosts> plans, Outlook outlook, Instant now) {
    Instant from = start(month);
    Instant to = start(month.plusMonths(1));
    BigDecimal committed = NO_MONEY;
    BigDecimal renewals = NO_MONEY;
    for (PlanCosts plan : plans) {
      // Capacity that was unshared, or whose account is no longer watched, counts only up to now.
      Instant until =
          outlook.live().contains(plan.terms().arn()) ? to : Collections.min(List.of(to, now));
      committed = committed.add(plan.over(from, until).cost());
      if (outlook.toRenew().contains(plan.terms().arn())) {
        renewals = renewals.add(renewal(plan.terms(), from, to, now));
      }
    }
    return new Month(month, currency, committed, committed.add(renewals));
  }

  /** The cost of the part of a period that lies after the plan's end. */
  private static BigDecimal renewal(BillingTerms terms, Instant from, Instant to, Instant now) {
    Instant start = Collections.max(List.of(from, terms.end().orElse(to)));
    long seconds = Math.max(0, Duration.between(start, to).toSeconds());
    return terms
        .presentRate(now)
        .map(rate -> rate.priceOf(terms.lastInstances() * seconds, 2))
        .orElse(NO_MONEY);
  }

  /**
   * A plan may be empty at night, so its successor must have room for the most that it has had in
   * use.
   */
  private static boolean hasSuccessor(Reserved ending, ScopeState state, Instant now) {
    if (ending instanceof Plan plan) {
      int peak =
          PlanCosts.recent(state, plan, now).mostInUse(now.minus(UsageMeter.RECENT), now).orElse(0);
      return plan.lastBlock().stream()
          .anyMatch(
              block ->
                  !Successor.of(
                          state.live(Plan.class).stream(),
                          new PlanBlock(plan, block),
                          Math.max(1, peak),
                          now)
                      .isEmpty());
    }
    BillingTerms terms = ending.terms();
    return LaterCapacity.outlasting(ending, state.live(Reserved.class).stream())
        .filter(later -> later.start().isAfter(now))
        .filter(
            later -> !later.start().minus(Successor.STARTS_WITHIN).isAfter(terms.end().orElse(now)))
        .anyMatch(later -> later.stretch().last().instances() >= terms.lastInstances());
  }
}
