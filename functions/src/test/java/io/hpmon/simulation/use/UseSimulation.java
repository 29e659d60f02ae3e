package io.hpmon.simulation.use;

import io.hpmon.cost.Ledger;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.model.ScopeState;
import io.hpmon.model.gpu.GpuUse;
import io.hpmon.poll.Monitor;
import io.hpmon.simulation.RandomFaults;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * One seeded history of some weeks in a {@link UseWorld}, with gaps between polls, failing calls
 * and crashes. In half of the histories, a poll that had faults is followed at once by one that has
 * none, so that the ledger must be exact. In the others, it must still add up.
 */
final class UseSimulation {

  private static final Instant LAST_GAP = FakeTime.at("70d");

  final UseReferee referee;

  private final Harness stack = new Harness();
  private final Random random;
  private final UseWorld world;
  private final Supplier<Monitor> coldStart;
  private final boolean exact;
  private Monitor warm;
  private final RandomFaults faults;

  UseSimulation(long seed, UseDefect defect) {
    random = new Random(new SplittableRandom(seed).nextLong());
    faults = new RandomFaults(random);
    world = new UseWorld(stack.account, random);
    referee = new UseReferee(world);
    exact = random.nextBoolean();
    stack.triage = true;
    stack.otherAccounts = true;
    world.sides.forEach(side -> side.account().hooks.add(faults::awsCall));
    var store = faults.store(stack.table, referee::stored);
    coldStart =
        () ->
            stack.monitor(
                store,
                scope ->
                    defect.plant(world.sides.get(scope.equals(Harness.HOME) ? 0 : 1).account()));
    warm = coldStart.get();
  }

  UseSimulation run() {
    pollBoth(FakeTime.START, 0);
    for (int spell = 0; spell < 12; spell++) {
      for (int poll = 0; poll < 10; poll++) {
        boolean gap = random.nextInt(20) == 0 && stack.time.now().isBefore(LAST_GAP);
        Instant at = advance(1 + random.nextInt(gap ? 12_000 : 150));
        if (random.nextInt(3) == 0) {
          world.changeAtRandom();
        }
        pollBoth(at, random.nextInt(3) == 0 ? 0.3 : 0);
        if (exact) {
          pollBoth(at, 0);
        }
      }
      // Ten minutes into the next hour, the hour before has been read.
      pollBoth(advance(70 - stack.time.now().getEpochSecond() / 60 % 60), 0);
      check(stack.time.now());
    }
    return this;
  }

  private void check(Instant now) {
    referee.checkConditions(now);
    List<ScopeState> states =
        world.sides.stream().map(side -> stack.store.load(side.account().scope)).toList();
    Ledger ledger = stack.store.ledger(states, now, pages -> {});
    PeriodCosts all = PeriodCosts.of(ledger, Instant.EPOCH, now);
    referee.checkSplitsAddUp(all);
    referee.checkSplitsAddUp(
        PeriodCosts.of(ledger, now.minusSeconds(1 + random.nextInt(900_000)), now));
    if (exact) {
      referee.checkRowsAreTrue(all);
      if (now.isAfter(FakeTime.at("2d"))) {
        referee.checkGpuPercent(GpuUse.of(states, world.plan.arn, now), now);
      }
    }
  }

  private Instant advance(long minutes) {
    Instant at = stack.time.now().plusSeconds(60 * minutes);
    world.pass(stack.time.now(), at);
    return at;
  }

  private void pollBoth(Instant at, double faultRate) {
    faults.rate = faultRate;
    if (faultRate > 0) {
      referee.lastFault = at;
    }
    poll(at, () -> stack.lead(warm));
    poll(at, () -> warm.work(UseWorld.BORROWER, "worker", stack.deadline()));
    faults.rate = 0;
  }

  private void poll(Instant at, Supplier<Monitor.Run> run) {
    stack.time.set(at);
    if (!RandomFaults.survives(run)) {
      warm = coldStart.get();
    }
    stack.time.set(at);
  }
}
