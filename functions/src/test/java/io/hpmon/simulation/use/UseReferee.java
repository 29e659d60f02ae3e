package io.hpmon.simulation.use;

import io.hpmon.cost.Amount;
import io.hpmon.cost.Charge;
import io.hpmon.cost.CostSplit;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.model.gpu.GpuUse;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Compares the alerts about GPUs, and the ledger, with what happened in a {@link UseWorld}. */
final class UseReferee {
  final Set<String> seen = new TreeSet<>();

  /** The last poll in which CloudWatch or a cluster may not have been read. */
  Instant lastFault = Instant.EPOCH;

  private final UseWorld world;

  /** By the cluster's name, when its open condition fired. */
  private final Map<String, Instant> open = new HashMap<>();

  UseReferee(UseWorld world) {
    this.world = world;
  }

  void stored(Alert alert) {
    if (alert.finding().type() != AlertType.CLUSTER_GPUS_IDLE
        || alert.state() == Alert.State.REMINDER) {
      return;
    }
    String name = alert.finding().name();
    UseWorld.Side side =
        world.sides.stream()
            .filter(one -> one.cluster().name.equals(name))
            .findFirst()
            .orElseThrow();
    seen.add(alert.state() + " " + alert.outcome());
    if (alert.state() == Alert.State.FIRING) {
      check(open.put(name, alert.time()) == null, "repeated", alert);
      check(idleForSixHours(side, alert.time()), "called idle without cause", alert);
    } else {
      Instant fired = open.remove(name);
      check(fired != null, "ended twice", alert);
      check(
          alert.outcome() != ConditionOutcome.RECOVERED || busyBetween(side, fired, alert.time()),
          "called busy without cause",
          alert);
      check(
          alert.outcome() != ConditionOutcome.GONE
              || readsFailedLately(alert.time())
              || known(side, alert.time().minusSeconds(5 * 3600), alert.time()).findAny().isEmpty(),
          "gone though there is data",
          alert);
    }
  }

  private boolean readsFailedLately(Instant now) {
    return lastFault.isAfter(now.minusSeconds(7 * 3600));
  }

  /** Call it after a poll without faults, in which the last hour was read. */
  void checkConditions(Instant now) {
    for (UseWorld.Side side : world.sides) {
      Instant fired = open.get(side.cluster().name);
      check(
          fired != null || !idleForSixHours(side, now),
          "missing alert",
          side.cluster().name + " at " + now);
      check(
          fired == null || !busyBetween(side, fired, now),
          "still open though busy",
          side.cluster().name + " at " + now);
    }
  }

  /** This must hold whatever the monitor missed. */
  void checkSplitsAddUp(PeriodCosts costs) {
    Charge whole = costs.lines().get(0).charge();
    check(
        whole.unwanted() >= 0 && whole.unavailable() >= 0 && whole.spare() >= 0,
        "the parts of the idle hours do not fit",
        whole);
    for (CostSplit.By by : CostSplit.By.values()) {
      List<Amount> amounts = costs.by(by).rows().stream().map(CostSplit.Row::amount).toList();
      check(
          amounts.stream().allMatch(amount -> amount.seconds() >= 0 && amount.cost().signum() >= 0),
          "a row is negative",
          amounts);
      check(
          amounts.stream()
                  .map(Amount::cost)
                  .reduce(BigDecimal.ZERO, BigDecimal::add)
                  .compareTo(whole.cost())
              == 0,
          "the cost does not add up",
          by);
      check(
          amounts.stream().mapToLong(Amount::seconds).sum() == whole.reserved(),
          "the hours do not add up",
          by);
    }
  }

  /**
   * For a history in which each change was stored when it happened. A team's time is rounded at
   * each.
   */
  void checkRowsAreTrue(PeriodCosts costs) {
    Charge whole = costs.lines().get(0).charge();
    check(
        whole.unavailable() == world.unavailable && whole.spare() == world.spare,
        "wrong parts of the idle hours",
        whole);
    for (CostSplit.By by : CostSplit.By.values()) {
      CostSplit split = costs.by(by);
      var difference = new TreeMap<>(world.seconds.get(by));
      split
          .rows()
          .forEach(
              row ->
                  difference.merge(
                      split.nameOf(row.owner()), (double) -row.amount().seconds(), Double::sum));
      difference.remove("(unknown)");
      check(
          difference.values().stream()
              .allMatch(seconds -> Math.abs(seconds) <= (by == CostSplit.By.TEAM ? 100 : 0)),
          "wrong rows by " + by,
          difference);
    }
  }

  void checkGpuPercent(GpuUse use, Instant now) {
    double measured = 0;
    double busy = 0;
    for (var hour : world.hourly.entrySet()) {
      Instant start = hour.getKey();
      if (start.truncatedTo(ChronoUnit.DAYS).isAfter(now.minus(Duration.ofDays(30)))
          && !start.plusSeconds(3600).isAfter(now)) {
        for (int side = 0; side < 2; side++) {
          Double percent = world.sides.get(side).percent(start);
          measured += percent == null ? 0 : hour.getValue()[side];
          busy += percent == null ? 0 : hour.getValue()[side] * percent;
        }
      }
    }
    check(
        Math.abs(use.percent().orElseThrow().doubleValue() - busy / measured) < 0.06,
        "wrong GPU figure",
        use.percent() + " for " + busy / measured);
  }

  private static boolean idleForSixHours(UseWorld.Side side, Instant now) {
    return known(side, now.minusSeconds(6 * 3600), now).filter(percent -> percent < 5).count() == 6;
  }

  private static boolean busyBetween(UseWorld.Side side, Instant from, Instant to) {
    return known(side, from, to).anyMatch(percent -> percent >= 5);
  }

  /** The values from the hour that has {@code from} to the last whole hour before {@code to}. */
  private static Stream<Double> known(UseWorld.Side side, Instant from, Instant to) {
    return Stream.iterate(
            from.truncatedTo(ChronoUnit.HOURS),
            to.truncatedTo(ChronoUnit.HOURS)::isAfter,
            hour -> hour.plusSeconds(3600))
        .map(side::percent)
        .filter(Objects::nonNull);
  }

  private static void check(boolean holds, String symptom, Object evidence) {
    if (!holds) {
      throw new AssertionError(symptom + ": " + evidence);
    }
  }
}
