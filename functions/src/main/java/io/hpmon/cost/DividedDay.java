package io.hpmon.cost;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.money.PlanUser;
import io.hpmon.model.money.UsageTally;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One plan's charge for one UTC day, with its used time divided among the instance groups of all
 * scopes. The parts are as fine as any split needs, so all splits agree with each other.
 */
@Internal
public record DividedDay(PlanCosts costs, Instant day, Charge charge, Map<User, Amount> byUser) {
  public record User(Scope scope, PlanUser inScope) {}

  /** Instance-seconds as a scope's meter has them. */
  private record Counted(long observed, long estimated) {
    Counted plus(Counted other) {
      return new Counted(observed + other.observed, estimated + other.estimated);
    }
  }

  static List<DividedDay> of(PlanCosts costs, Instant from, Instant to) {
    var days = new LinkedHashMap<Instant, DividedDay>();
    for (PlanCosts.Period period : costs.periods(from, to)) {
      days.merge(
          period.day(),
          new DividedDay(costs, period.day(), period.charge(), divide(costs, period)),
          DividedDay::plus);
    }
    return List.copyOf(days.values());
  }

  /** The used time that no watched group accounts for. */
  Amount otherUse() {
    return byUser.values().stream()
        .reduce(new Amount(charge.used(), charge.usedCost()), Amount::minus);
  }

  private DividedDay plus(DividedDay other) {
    var both = new LinkedHashMap<>(byUser);
    other.byUser.forEach((user, amount) -> both.merge(user, amount, Amount::plus));
    return new DividedDay(costs, day, charge.plus(other.charge), both);
  }

  /**
   * The plan's count decides how much was used. The groups' counts may add up to more, because the
   * plan's lags or because an account was not polled. Then what was estimated is scaled down first.
   * Each part is a difference of rounded running totals, so none is negative and no cent is lost.
   */
  private static Map<User, Amount> divide(PlanCosts costs, PlanCosts.Period period) {
    Charge charge = period.charge();
    var amounts = new LinkedHashMap<User, Amount>();
    if (charge.used() == 0) {
      return amounts;
    }
    Map<User, Counted> counted = counted(costs, period);
    Counted all = counted.values().stream().reduce(new Counted(0, 0), Counted::plus);
    double observedShare = shareThatFits(all.observed(), charge.used());
    double estimatedShare = shareThatFits(all.estimated(), charge.used() - all.observed());
    var total = new Counted(0, 0);
    var before = new Amount(0, BigDecimal.ZERO);
    for (var user : counted.entrySet()) {
      total = total.plus(user.getValue());
      long seconds =
          Math.round(
              (double) total.observed() * observedShare
                  + (double) total.estimated() * estimatedShare);
      var after = new Amount(seconds, Charge.share(charge.usedCost(), seconds, charge.used()));
      amounts.put(user.getKey(), after.minus(before));
      before = after;
    }
    return amounts;
  }

  private static double shareThatFits(long seconds, long room) {
    return seconds <= room ? 1 : room <= 0 ? 0 : (double) room / (double) seconds;
  }

  private static Map<User, Counted> counted(PlanCosts costs, PlanCosts.Period period) {
    var counted = new LinkedHashMap<User, Counted>();
    for (ScopeCount count : costs.counts()) {
      for (UsageTally tally : count.overlapping(period.from(), period.to())) {
        tally
            .usersOrEmpty()
            .forEach(
                (id, seconds) -> {
                  PlanUser user = count.users().get(id);
                  long inPeriod = tally.share(seconds, period.from(), period.to());
                  if (user != null && inPeriod > 0) {
                    counted.merge(
                        new User(count.scope(), user),
                        tally.estimated() > 0 ? new Counted(0, inPeriod) : new Counted(inPeriod, 0),
                        Counted::plus);
                  }
                });
      }
    }
    return counted;
  }
}
