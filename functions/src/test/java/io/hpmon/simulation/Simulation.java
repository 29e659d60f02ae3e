package io.hpmon.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.poll.MemoryStore;
import io.hpmon.testing.FakeTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * One seeded history: rounds of overlapping invocations under faults, then calm, then the verdict.
 */
final class Simulation {
  enum Job {
    POLL,
    WORK,
    EVENT
  }

  private static final int ROUNDS = 10;
  private static final List<String> SERVICES =
      List.of("sagemaker", "dynamodb", "sts", "sns EVENT", "sns MAIL");

  final Random random;
  final FakeTime time = new FakeTime();
  final MemoryStore store = new MemoryStore(Duration.ofDays(400));
  final Truth truth;
  final Referee referee;
  final Defect defect;
  boolean faulty = true;
  int faults;

  private final Scheduler scheduler;
  private final Map<String, Double> rates = new HashMap<>();
  private final Set<String> outages = new HashSet<>();
  private final List<Sandbox> warm = new ArrayList<>();
  private int runs;

  Simulation(long seed, Defect defect) {
    // Neighbouring seeds would give java.util.Random near-identical first draws.
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.defect = defect;
    this.truth = new Truth(random, time);
    this.referee = new Referee(truth);
    this.scheduler = new Scheduler(random);
    // Each history has its own mix, with some faults off, so that none masks another everywhere.
    Stream.concat(SERVICES.stream(), Stream.of("conflict", "entry"))
        .forEach(fault -> rates.put(fault, rate(fault.equals("dynamodb") ? 0.05 : 0.3)));
    rates.put("crash", rate(0.01));
    rates.put("lost reply", rate(0.08));
  }

  Simulation run() {
    for (int round = 0; round < ROUNDS; round++) {
      for (int changes = random.nextInt(5); changes > 0; changes--) {
        truth.change();
      }
      SERVICES.stream()
          .filter(service -> random.nextInt(outages.contains(service) ? 2 : 15) == 0)
          .forEach(this::toggleOutage);
      time.sleep(Duration.ofMinutes(random.nextInt(5) == 0 ? random.nextInt(120) : 1));
      var invocations = new ArrayList<Runnable>();
      for (int count = 1 + random.nextInt(3); count > 0; count--) {
        Job job =
            List.of(Job.POLL, Job.POLL, Job.POLL, Job.WORK, Job.WORK, Job.EVENT)
                .get(random.nextInt(6));
        invocations.add(() -> invoke(job));
      }
      scheduler.overlap(invocations);
    }
    faulty = false;
    truth.listEverything();
    pollAll(Duration.ofMinutes(2));
    referee.allDelivered();
    pollAll(Duration.ofHours(1));
    referee.allDelivered();
    compareWithTruth();
    return this;
  }

  boolean fails(String fault) {
    boolean fails = faulty && (outages.contains(fault) || random.nextDouble() < rates.get(fault));
    faults += fails ? 1 : 0;
    return fails;
  }

  void interlude() {
    if (faulty) {
      time.sleep(Duration.ofMillis(random.nextInt(1000) == 0 ? 60_000 : random.nextInt(40)));
      if (random.nextInt(100) == 0) {
        truth.change();
      }
      scheduler.boundary();
    }
  }

  private double rate(double most) {
    return random.nextBoolean() ? 0 : random.nextDouble() * most;
  }

  private void toggleOutage(String service) {
    if (!outages.remove(service)) {
      outages.add(service);
    }
  }

  private void invoke(Job job) {
    Sandbox sandbox = warm.isEmpty() ? new Sandbox(this) : warm.remove(random.nextInt(warm.size()));
    if (sandbox.invoke(job, "run-" + runs++)) {
      warm.add(sandbox);
    }
  }

  private void pollAll(Duration after) {
    time.sleep(after);
    invoke(Job.WORK);
    invoke(Job.POLL);
  }

  private void compareWithTruth() {
    var expected = new TreeSet<String>();
    var stored = new TreeSet<String>();
    for (Scope scope : truth.accounts.keySet()) {
      ScopeState state = store.load(scope);
      truth.conditions(state.head().polledAt()).stream()
          .filter(condition -> condition.contains(scope.account()))
          .forEach(expected::add);
      state
          .openConditions()
          .forEach(
              open -> stored.add(open.finding().type().label() + " " + open.finding().subject()));
    }
    assertThat(referee.believedOpen()).as("what subscribers believe is open").isEqualTo(stored);
    stored.removeIf(truth::undecided);
    assertThat(stored).as("open conditions").isEqualTo(expected);
  }
}
