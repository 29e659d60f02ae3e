package io.hpmon.simulation.capacity;

import io.hpmon.model.Resource;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.ReadException;
import io.hpmon.simulation.RandomFaults;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * One seeded history of about three days in a {@link CapacityWorld}. Spells of changes, failing
 * calls, old listings and crashes take turns with calm ones.
 */
final class CapacitySimulation {

  final CapacityReferee referee;

  private final Harness stack = new Harness();
  private final Random random;
  private final CapacityWorld world;
  private final Supplier<Monitor> coldStart;
  private Monitor warm;
  private final RandomFaults faults;
  private Resource blockAsLastPolled;
  private int settledExtensions;
  private Instant blockChangedAt = FakeTime.START;

  CapacitySimulation(long seed, CapacityDefect defect) {
    random = new Random(new SplittableRandom(seed).nextLong());
    faults = new RandomFaults(random);
    world = new CapacityWorld(stack.account, random);
    referee = new CapacityReferee(world);
    stack.triage = true;
    stack.environment.put("EC2_RESERVATIONS", "on");
    stack.account.hooks.add(this::awsCall);
    var store = faults.store(stack.table, referee::stored);
    coldStart = () -> stack.monitor(store, scope -> defect.plant(stack.account));
    warm = coldStart.get();
  }

  CapacitySimulation run() {
    pollAfter(0);
    for (int spell = 0; spell < 10; spell++) {
      for (int poll = 0; poll < 25; poll++) {
        faults.rate = random.nextInt(4) == 0 ? 0.3 : 0;
        List<Resource> oldListing = stack.account.listing();
        if (random.nextInt(6) == 0) {
          world.changeAtRandom(stack.time.now());
        }
        stack.account.lagging = random.nextInt(8) == 0 ? oldListing : null;
        pollAfter(1 + random.nextInt(25));
      }
      faults.rate = 0;
      stack.account.lagging = null;
      for (int poll = 0; poll < 16; poll++) {
        pollAfter(5);
      }
      referee.checkNothingIsMissing(blockChangedAt);
    }
    return this;
  }

  private void pollAfter(int minutes) {
    Instant at = stack.time.now().plusSeconds(60L * minutes);
    stack.time.set(at);
    world.advanceTo(at);
    int settled =
        (int) world.block.history.stream().filter(extension -> !extension.pending()).count();
    if (!world.block.view(true).equals(blockAsLastPolled) || settled != settledExtensions) {
      blockAsLastPolled = world.block.view(true);
      settledExtensions = settled;
      blockChangedAt = at;
    }
    referee.pollBegins(at);
    if (!RandomFaults.survives(() -> stack.lead(warm))) {
      warm = coldStart.get();
    }
    stack.time.set(at);
  }

  /** A page of quotas is slow, so that the search takes several polls. */
  private void awsCall(String operation) throws ReadException {
    stack.time.sleep(Duration.ofMillis(operation.equals("ListServiceQuotas") ? 400 : 0));
    try {
      faults.awsCall(operation);
    } catch (ReadException e) {
      referee.readsFailed = true;
      throw e;
    }
  }
}
