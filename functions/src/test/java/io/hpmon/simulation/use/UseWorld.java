package io.hpmon.simulation.use;

import io.hpmon.cost.CostSplit;
import io.hpmon.model.Quota;
import io.hpmon.model.Scope;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * One plan that two accounts share, each with a cluster on it, and jobs that belong to neither. It
 * counts the truth that {@link UseReferee} compares the monitor with.
 */
final class UseWorld {
  static final Scope BORROWER = new Scope("222233334444", "us-west-2");
  private static final int HOURS = 24 * 90;

  /** One account's part. {@code percents} has a value or null for each hour from the start. */
  record Side(
      FakeAccount account,
      FakeCluster cluster,
      FakeCluster.FakeGroup group,
      List<FakeGoverned> quotas,
      List<Double> percents) {
    Double percent(Instant hour) {
      int index = (int) Duration.between(FakeTime.START, hour).toHours();
      return index < 0 ? null : percents.get(index);
    }
  }

  final FakePlan plan;
  final List<Side> sides;

  /** Instance-seconds by the name of a row, for each way to divide them. */
  final Map<CostSplit.By, Map<String, Double>> seconds = new EnumMap<>(CostSplit.By.class);

  /** By the start of an hour, each side's instance-seconds in it. */
  final Map<Instant, long[]> hourly = new TreeMap<>();

  long unavailable;
  long spare;

  private final Random random;
  private int jobs;

  UseWorld(FakeAccount owner, Random random) {
    this.random = random;
    plan = owner.plan("llm", "-" + (1 + random.nextInt(3000)) + "m", "200d");
    plan.first().count = 24;
    plan.fee = BigDecimal.valueOf(1 + random.nextInt(999_999_999), 2).toPlainString();
    plan.spare = 0;
    var borrower = new FakeAccount(BORROWER);
    borrower.resources.add(plan);
    sides = List.of(side(owner, "prod"), side(borrower, "lab"));
    countInUse();
  }

  private Side side(FakeAccount account, String name) {
    FakeCluster cluster = account.cluster(name);
    var side =
        new Side(
            account,
            cluster,
            cluster.group("gpu", 6, plan),
            List.of(
                account.quota(name + "-vision").on(cluster),
                account.quota(name + "-speech").on(cluster)),
            Arrays.asList(new Double[HOURS]));
    for (int hour = 0; hour < HOURS; ) {
      int kind = random.nextInt(5);
      for (int end = Math.min(HOURS, hour + 1 + random.nextInt(12)); hour < end; hour++) {
        if (kind > 0) {
          double percent = kind < 3 ? random.nextInt(5) : 5 + random.nextInt(95);
          side.percents().set(hour, percent);
        }
      }
    }
    cluster.gpuPercent = side::percent;
    return side;
  }

  /** The groups never want more than the plan has. */
  void changeAtRandom() {
    Side side = sides.get(random.nextInt(2));
    switch (random.nextInt(12)) {
      case 0, 1, 2 -> side.group().current = side.group().target = 1 + random.nextInt(9);
      case 3, 4 -> side.group().current = 1 + random.nextInt(side.group().target);
      case 5, 6, 7 ->
          side.quotas()
              .get(random.nextInt(2))
              .promising(random.nextInt(4) > 0, 1 + random.nextInt(7), null)
              .update("Count", random.nextInt());
      case 8, 9 -> jobs = random.nextInt(5);
      case 10 -> plan.spare = random.nextInt(3);
      default -> {
        FakeAccount borrower = sides.get(1).account();
        if (!borrower.resources.remove(plan)) {
          borrower.resources.add(plan);
        }
      }
    }
    countInUse();
  }

  /** Counts the time between two polls, in which nothing changes. */
  void pass(Instant from, Instant to) {
    long length = Duration.between(from, to).toSeconds();
    for (Side side : sides) {
      double groupSeconds = side.group().current * length;
      add(CostSplit.By.ACCOUNT, side.account().scope.account(), groupSeconds);
      add(CostSplit.By.CLUSTER, side.cluster().name, groupSeconds);
      add(CostSplit.By.GROUP, side.cluster().name + "/gpu", groupSeconds);
      List<Quota> enabled =
          side.quotas().stream().map(quota -> quota.quota).filter(Quota::enabled).toList();
      int promised = enabled.stream().mapToInt(quota -> quota.shares().get(0).count()).sum();
      enabled.forEach(
          quota ->
              add(
                  CostSplit.By.TEAM,
                  quota.team(),
                  groupSeconds * quota.shares().get(0).count() / promised));
      add(CostSplit.By.TEAM, "(no team)", enabled.isEmpty() ? groupSeconds : 0);
      unavailable += (side.group().target - side.group().current) * length;
      for (Instant minute = from; minute.isBefore(to); minute = minute.plusSeconds(60)) {
        hourly
                .computeIfAbsent(minute.truncatedTo(ChronoUnit.HOURS), hour -> new long[2])[
                sides.indexOf(side)] +=
            60L * side.group().current;
      }
    }
    spare += plan.spare * length;
    for (CostSplit.By by : CostSplit.By.values()) {
      add(by, "(other use)", (double) jobs * length);
      add(by, "(idle)", (24.0 - plan.inUse) * length);
    }
  }

  private void add(CostSplit.By by, String name, double amount) {
    if (amount > 0) {
      seconds.computeIfAbsent(by, unused -> new TreeMap<>()).merge(name, amount, Double::sum);
    }
  }

  private void countInUse() {
    plan.inUse = jobs + sides.stream().mapToInt(side -> side.group().current).sum();
  }
}
