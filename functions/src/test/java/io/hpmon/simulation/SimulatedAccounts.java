package io.hpmon.simulation;

import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.testing.Fake;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeBlock;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/**
 * Two fake accounts that change at random. This class also works out, without the monitor's rules,
 * which conditions really hold in them.
 */
final class SimulatedAccounts {
  static final Scope MEMBER = new Scope("999988887777", "us-east-1");

  final Map<Scope, FakeAccount> byScope = new LinkedHashMap<>();

  /**
   * The number of changes so far. It serves as a logical clock: checks use it to ask what has
   * changed since an invocation began.
   */
  int tick;

  private record Listing(FakeAccount account, List<Resource> entries, Duration until) {}

  private final List<Listing> listings = new ArrayList<>();
  private final Random random;
  private final FakeTime time;
  private final List<Fake> resources = new ArrayList<>();
  private final Set<String> removed = new HashSet<>();
  private final Set<String> onceReclaimed = new HashSet<>();
  private final Map<String, Integer> changedAt = new HashMap<>();

  /** For each key "arn state", the tick at which the resource last left that state. */
  private final Map<String, Integer> leftAt = new HashMap<>();

  SimulatedAccounts(Random random, FakeTime time) {
    this.random = random;
    this.time = time;
    for (Scope scope : List.of(Harness.HOME, MEMBER)) {
      var account = new FakeAccount(scope);
      account.pageSize = 1 + random.nextInt(3);
      account.policy("research");
      account.quota("described").onlyDescribed.put("Extra", 1);
      for (int index = random.nextInt(scope.equals(MEMBER) ? 2 : 5); index >= 0; index--) {
        account.quota("team-" + index);
      }
      int end = 30 + random.nextInt(600);
      FakePlan plan = account.plan("llm", "-30d", end + "m");
      if (random.nextBoolean()) {
        plan.add(end + (random.nextBoolean() ? 0 : 180) + "m", "25d");
      }
      FakeCluster cluster = account.cluster("prod");
      cluster.group("workers", 8, random.nextBoolean() ? plan : null);
      if (random.nextBoolean()) {
        account.resources.stream()
            .filter(FakeGoverned.class::isInstance)
            .forEach(governed -> ((FakeGoverned) governed).on(cluster));
      }
      // When this many groups fail together, their alerts need several transactions.
      for (int index = random.nextInt(8) == 0 ? 10 : 0; index > 0; index--) {
        cluster.group("spare-" + index, 1, null);
      }
      byScope.put(scope, account);
      resources.addAll(account.resources);
    }
  }

  /** A random listing from the last half hour, or null if nothing has changed in that time. */
  List<Resource> oldListing(FakeAccount account) {
    List<Listing> recent =
        listings.stream()
            .filter(
                listing ->
                    listing.account().scope.equals(account.scope)
                        && time.elapsed().minus(listing.until()).toMinutes() < 30)
            .toList();
    return recent.isEmpty() ? null : recent.get(random.nextInt(recent.size())).entries();
  }

  /** Gives each block the status that its times call for. */
  void updateBlockStatuses() {
    for (Fake resource : resources) {
      if (resource instanceof FakePlan plan) {
        for (FakeBlock block : plan.blocks) {
          block.status =
              now().isBefore(block.start)
                  ? "Scheduled"
                  : now().isBefore(block.end) ? "Active" : "Expired";
        }
        plan.status =
            plan.blocks.stream()
                .map(block -> block.status)
                .min(Comparator.comparing(List.of("Active", "Scheduled", "Expired")::indexOf))
                .orElseThrow();
      }
    }
  }

  void changeAtRandom() {
    byScope
        .values()
        .forEach(account -> listings.add(new Listing(account, account.listing(), time.elapsed())));
    if (random.nextInt(15) == 0) {
      createQuotas(random.nextInt(8) == 0 ? 20 : 1);
      return;
    }
    Fake resource =
        random.nextInt(5) == 0
            ? cluster(random.nextBoolean() ? Harness.HOME : MEMBER)
            : anyResource();
    if (removed.contains(resource.arn)) {
      return;
    }
    changedAt.put(resource.arn, ++tick);
    leftAt.put(resource.arn + " " + state(resource), tick);
    if (random.nextInt(12) == 0) {
      removed.add(resource.arn);
      byScope.values().forEach(account -> account.remove(resource));
    } else if (random.nextInt(10) == 0
        && changedAt.size() > resources.size() / 2
        && resource instanceof FakeGoverned) {
      resource.listed = !resource.listed;
    } else if (resource instanceof FakeGoverned governed) {
      switch (random.nextInt(4)) {
        case 0 -> governed.update("Weight", 100 + tick);
        case 1 -> governed.set("Updating", null);
        default -> governed.set("UpdateFailed", "reason " + random.nextInt(2));
      }
    } else if (resource instanceof FakeCluster cluster && random.nextInt(3) > 0) {
      resize(cluster);
    } else if (resource instanceof FakePlan plan && random.nextBoolean()) {
      plan.inUse = pick(List.of(16, 16, 7, 3, 1));
      plan.unhealthy = pick(List.of(0, 0, 1, 2, 8));
      plan.spare = plan.unhealthy < 2 ? 1 : 0;
    } else if (resource instanceof FakeCluster cluster) {
      boolean failed = random.nextBoolean();
      cluster.set(failed ? "Failed" : "InService", failed ? "reason " + random.nextInt(2) : null);
      cluster.groups.stream()
          .skip(1)
          .forEach(group -> group.status = failed ? "Failed" : "InService");
    } else if (resource instanceof FakePlan plan && lastBlock(plan).end.isAfter(now())) {
      if (reclaimed(plan)) {
        onceReclaimed.add(plan.arn);
      }
      lastBlock(plan).end =
          lastBlock(plan).end.plus(Duration.ofHours(random.nextBoolean() ? 2 : 24 * 30));
    }
  }

  /**
   * In most accounts, the workers lose a few instances, and the plan has fewer in use and more
   * unhealthy.
   */
  void worsenLosses() {
    for (Fake resource : resources) {
      if (removed.contains(resource.arn)
          || resource instanceof FakeGoverned
          || random.nextInt(3) == 0) {
        continue;
      }
      changedAt.put(resource.arn, ++tick);
      if (resource instanceof FakeCluster cluster) {
        FakeCluster.FakeGroup workers = cluster.groups.get(0);
        leftAt.put(cluster.arn + " has " + workers.current, tick);
        workers.having(Math.max(0, workers.current - 1 - random.nextInt(2)));
      } else if (resource instanceof FakePlan plan) {
        plan.inUse = Math.max(1, plan.inUse / 2);
        plan.unhealthy = Math.min(16, plan.unhealthy + 1);
        plan.spare = plan.unhealthy < 2 ? 1 : 0;
      }
    }
  }

  /**
   * Puts every hidden resource back in the listings. Hiding one is the only fault that this class
   * injects itself.
   */
  void listEverything() {
    resources.forEach(resource -> resource.listed = true);
  }

  FakeCluster homeCluster() {
    return cluster(Harness.HOME);
  }

  FakeCluster cluster(Scope scope) {
    return resources.stream()
        .filter(FakeCluster.class::isInstance)
        .map(FakeCluster.class::cast)
        .filter(cluster -> cluster.arn.contains(scope.account()))
        .findFirst()
        .orElseThrow();
  }

  /**
   * True if the group has no plan, or if its plan has never been removed or reached its reclaim
   * time.
   */
  boolean neverReclaimed(FakeCluster.FakeGroup group) {
    return group.planArn == null
        || !(removed.contains(group.planArn)
            || onceReclaimed.contains(group.planArn)
            || reclaimed((FakePlan) find(group.planArn)));
  }

  Fake anyResource() {
    return resources.get(random.nextInt(resources.size()));
  }

  /**
   * Whether the resource was "failed", "well", "busy" or "gone" at some time from {@code since} on.
   */
  boolean wasInState(String arn, String state, int since) {
    return state(find(arn)).equals(state) || leftAt.getOrDefault(arn + " " + state, -1) > since;
  }

  /**
   * Whether the group "workers" had exactly {@code count} instances at some time from tick {@code
   * since} on.
   */
  boolean hadWorkers(String arn, int count, int since) {
    return ((FakeCluster) find(arn)).groups.get(0).current == count
        || leftAt.getOrDefault(arn + " has " + count, -1) > since;
  }

  boolean changedSince(String arn, int since) {
    return changedAt.getOrDefault(arn, -1) > since;
  }

  Instant endOf(String planArn) {
    return lastBlock((FakePlan) find(planArn)).end;
  }

  /**
   * The conditions that may be open after two polls an hour apart with no change between them,
   * keyed by "type subject". True means that the condition must be open. False means that it
   * depends on what earlier polls happened to see.
   */
  Map<String, Boolean> expectedConditions(Instant before, Instant now) {
    var open = new TreeMap<String, Boolean>();
    for (Fake resource : resources) {
      String state = state(resource);
      if (state.equals("failed") || state.equals("busy")) {
        open.put(alertTypePrefix(resource) + ".failed " + resource.arn, state.equals("failed"));
      }
      if (state.equals("busy")) {
        open.put(alertTypePrefix(resource) + ".stuck " + resource.arn, true);
      }
      if (resource instanceof FakeCluster cluster && !state.equals("gone")) {
        FakeCluster.FakeGroup workers = cluster.groups.get(0);
        FakePlan plan = workers.planArn == null ? null : (FakePlan) find(workers.planArn);
        // Whether an outage must be open depends on the counts that polls saw. LossReferee checks
        // that.
        if (workers.current < workers.target) {
          open.put("cluster.outage " + cluster.arn, false);
        }
        if (workers.current < workers.target
            && (plan == null || removed.contains(plan.arn) || supplies(plan, now))) {
          open.put(
              "cluster.degraded " + cluster.arn,
              plan == null || (!removed.contains(plan.arn) && supplies(plan, before)));
        }
        if (workers.current == 0
            && plan != null
            && (removed.contains(plan.arn) || !now.isBefore(lastBlock(plan).end))) {
          open.put(
              "cluster.stranded " + cluster.arn,
              !removed.contains(plan.arn) && !before.isBefore(lastBlock(plan).end));
        }
        if (cluster.groups.stream().anyMatch(group -> group.status.equals("Failed"))) {
          open.put("cluster.degraded " + cluster.arn, true);
        }
      }
      if (resource instanceof FakePlan plan
          && !state.equals("gone")
          && (running(plan, now) || plan.status.equals("Active"))) {
        if (plan.inUse < 8) {
          open.put("plan.idle " + plan.arn, false);
        }
        if (plan.unhealthy > 0) {
          open.put("plan.unhealthy " + plan.arn, running(plan, before) && running(plan, now));
        }
      }
      if (resource instanceof FakePlan plan && state.equals("gone")) {
        open.put("reservation.expiring " + plan.first().arn, false);
      }
      if (resource instanceof FakePlan plan
          && !state.equals("gone")
          && !blocksAreAdjacent(plan)
          && now.isBefore(plan.first().end)
          && Duration.between(now, plan.first().end).toHours() < 7 * 24) {
        open.put("reservation.expiring " + plan.first().arn, true);
      }
    }
    return open;
  }

  /** The true time, whatever the monitor's clock says. */
  Instant now() {
    return FakeTime.START.plus(time.elapsed());
  }

  private void createQuotas(int quotas) {
    FakeAccount account = byScope.get(random.nextBoolean() ? Harness.HOME : MEMBER);
    account.pageSize = Math.max(account.pageSize, quotas);
    for (int index = 0; index < quotas; index++) {
      FakeGoverned quota = account.quota("new-" + resources.size());
      if (quotas > 1 || random.nextBoolean()) {
        quota.set("CreateFailed", "reason");
      }
      resources.add(quota);
      changedAt.put(quota.arn, ++tick);
    }
  }

  /** Usually nodes fail or come back. Sometimes the group is also scaled or patched. */
  private void resize(FakeCluster cluster) {
    FakeCluster.FakeGroup workers = cluster.groups.get(0);
    leftAt.put(cluster.arn + " has " + workers.current, tick);
    workers.target = random.nextInt(6) == 0 ? 4 : 8;
    workers.having(Math.min(workers.target, pick(List.of(8, 8, 7, 7, 7, 6, 5, 4, 2, 0))));
    workers.status = random.nextInt(6) == 0 ? "SystemUpdating" : "InService";
    workers.batch = random.nextBoolean() ? 4 : null;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean reclaimed(FakePlan plan) {
    return !now().isBefore(plan.first().end.minusSeconds(3600));
  }

  private static boolean running(FakePlan plan, Instant when) {
    return plan.blocks.stream()
        .anyMatch(block -> !when.isBefore(block.start) && when.isBefore(block.end));
  }

  private static boolean blocksAreAdjacent(FakePlan plan) {
    return lastBlock(plan).start.equals(plan.first().end);
  }

  private static boolean supplies(FakePlan plan, Instant when) {
    return blocksAreAdjacent(plan)
        || plan.blocks.stream()
            .anyMatch(
                block ->
                    !when.isBefore(block.start) && when.isBefore(block.end.minusSeconds(3600)));
  }

  private static FakeBlock lastBlock(FakePlan plan) {
    return plan.blocks.get(plan.blocks.size() - 1);
  }

  Fake find(String arn) {
    return resources.stream()
        .filter(resource -> resource.arn.equals(arn))
        .findFirst()
        .orElseThrow();
  }

  private String state(Fake resource) {
    return removed.contains(resource.arn)
        ? "gone"
        : resource.status.endsWith("Failed")
            ? "failed"
            : resource.status.equals("Updating") ? "busy" : "well";
  }

  private static String alertTypePrefix(Fake resource) {
    return resource instanceof FakeCluster
        ? "cluster"
        : resource.arn.contains("quota") ? "compute-quota" : "scheduler-config";
  }
}
