package io.hpmon.simulation;

import io.hpmon.model.Scope;
import io.hpmon.testing.Fake;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/**
 * Two accounts that change at random, and what is really so in them, worked out without the rules.
 */
final class Truth {
  static final Scope MEMBER = new Scope("999988887777", "us-east-1");

  final Map<Scope, FakeAccount> accounts = new LinkedHashMap<>();

  /** Counts changes, so that "since this invocation began" has a meaning. */
  int tick;

  private final Random random;
  private final FakeTime time;
  private final List<Fake> all = new ArrayList<>();
  private final Set<String> removed = new HashSet<>();
  private final Map<String, Integer> changedAt = new HashMap<>();

  /** For "arn state", the tick at which the resource last left that state. */
  private final Map<String, Integer> leftAt = new HashMap<>();

  Truth(Random random, FakeTime time) {
    this.random = random;
    this.time = time;
    for (Scope scope : List.of(Harness.HOME, MEMBER)) {
      var account = new FakeAccount(scope);
      account.pageSize = 1 + random.nextInt(3);
      account.policy("research");
      for (int index = random.nextInt(scope.equals(MEMBER) ? 2 : 7); index >= 0; index--) {
        account.quota("team-" + index);
      }
      account.plan("llm", "-30d", 30 + random.nextInt(600) + "m");
      account.cluster("prod").group("workers", 8, null);
      accounts.put(scope, account);
      all.addAll(account.resources);
    }
  }

  void change() {
    Fake resource = all.get(random.nextInt(all.size()));
    if (removed.contains(resource.arn)) {
      return;
    }
    tick++;
    changedAt.put(resource.arn, tick);
    leftAt.put(resource.arn + " " + state(resource), tick);
    if (random.nextInt(12) == 0) {
      removed.add(resource.arn);
      accounts.values().forEach(account -> account.remove(resource));
    } else if (random.nextInt(10) == 0
        && changedAt.size() > all.size() / 2
        && resource instanceof FakeGoverned) {
      resource.listed = !resource.listed;
    } else if (resource instanceof FakeGoverned governed) {
      switch (random.nextInt(4)) {
        case 0 -> governed.update("Weight", tick);
        case 1 -> governed.set("Updating", null);
        default -> governed.set("UpdateFailed", "reason " + random.nextInt(2));
      }
    } else if (resource instanceof FakeCluster cluster) {
      boolean failed = random.nextBoolean();
      cluster
          .set(failed ? "Failed" : "InService", failed ? "reason " + random.nextInt(2) : null)
          .groups
          .get(0)
          .having(7 + random.nextInt(2));
    } else if (resource instanceof FakePlan plan && plan.first().end.isAfter(time.now())) {
      plan.first().end =
          plan.first().end.plus(Duration.ofHours(random.nextBoolean() ? 2 : 24 * 30));
    }
  }

  /** Ends the one disturbance that is the account's own. */
  void listEverything() {
    all.forEach(resource -> resource.listed = true);
  }

  /**
   * Whether the resource was "failed", "well", "busy" or "gone" at some time from {@code since} on.
   */
  boolean was(String arn, String state, int since) {
    return state(find(arn)).equals(state) || leftAt.getOrDefault(arn + " " + state, -1) > since;
  }

  boolean changedSince(String arn, int since) {
    return changedAt.getOrDefault(arn, -1) > since;
  }

  Instant endOf(String planArn) {
    return ((FakePlan) find(planArn)).first().end;
  }

  /** "type subject" for each condition that must be open once nothing has changed for an hour. */
  Set<String> conditions(Instant now) {
    var open = new TreeSet<String>();
    for (Fake resource : all) {
      if (removed.contains(resource.arn)) {
        continue;
      }
      if (state(resource).equals("failed") || state(resource).equals("busy")) {
        open.add(
            family(resource)
                + (state(resource).equals("failed") ? ".failed " : ".stuck ")
                + resource.arn);
      }
      if (resource instanceof FakeCluster cluster && cluster.groups.get(0).current < 8) {
        open.add("cluster.degraded " + resource.arn);
      }
      if (resource instanceof FakePlan plan
          && now.isBefore(plan.first().end)
          && Duration.between(now, plan.first().end).toHours() < 7 * 24) {
        open.add("reservation.expiring " + plan.first().arn);
      }
    }
    return open;
  }

  /** A retry in progress keeps a failure open only if a poll happened to see that failure. */
  boolean undecided(String condition) {
    String[] parts = condition.split(" ", 2);
    return parts[0].endsWith(".failed") && state(find(parts[1])).equals("busy");
  }

  private Fake find(String arn) {
    return all.stream().filter(resource -> resource.arn.equals(arn)).findFirst().orElseThrow();
  }

  private String state(Fake resource) {
    return removed.contains(resource.arn)
        ? "gone"
        : resource.status.endsWith("Failed")
            ? "failed"
            : resource.status.equals("Updating") ? "busy" : "well";
  }

  private static String family(Fake resource) {
    return resource instanceof FakeCluster
        ? "cluster"
        : resource.arn.contains("quota") ? "compute-quota" : "scheduler-config";
  }
}
