package io.hpmon.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Topic;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.table.MemoryTable;
import io.hpmon.poll.table.TableStore;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One seeded history: rounds of overlapping invocations under faults, then calm but for one lasting
 * fault, then calm, with a verdict after each calm.
 */
final class Simulation {
  enum Job {
    POLL,
    WORK,
    EVENT,
    DIGEST,
    ACKNOWLEDGE
  }

  private static final int ROUNDS = 10;
  private static final int PAGER_CALLS_PER_POLL = 120;
  private static final List<Job> JOBS =
      List.of(
          Job.POLL,
          Job.POLL,
          Job.POLL,
          Job.POLL,
          Job.WORK,
          Job.WORK,
          Job.WORK,
          Job.EVENT,
          Job.EVENT,
          Job.DIGEST);
  private static final List<String> SERVICES =
      List.of(
          "sagemaker",
          "dynamodb",
          "sts",
          "sns EVENT",
          "sns MAIL",
          "sns CHAT",
          "secret",
          Services.PAGER,
          Services.TEAM);

  final Random random;
  final FakeTime time = new FakeTime();
  final MemoryTable table = new MemoryTable();
  final Truth truth;
  final Referee referee;
  final Meddler meddler;
  final Defect defect;
  final EventSource events;
  final boolean chat;
  final boolean triage;
  final boolean routed;
  final Services services;

  /** Whether SageMaker ever denies a read. One denial makes a whole outage urgent. */
  final boolean denials;

  boolean faulty = true;

  /** Whatever was damaged has been found, so that a poll has no cause to read again. */
  boolean settled;

  boolean memberLeft;

  // The fault that lasts, if there is one.
  String refusing;
  String neverStored;
  String neverDescribed;

  int faults;

  private final boolean acknowledging;

  /** Losses grow from round to round, and rounds are far enough apart for a worsening to last. */
  private final boolean declining;

  private final Scheduler scheduler;
  private final Map<String, Double> rates = new HashMap<>();
  private final Set<String> outages = new HashSet<>();
  private final List<Sandbox> warm = new ArrayList<>();
  private Instant lastDigest;
  private int runs;

  Simulation(long seed, Defect defect) {
    // Neighbouring seeds would give java.util.Random near-identical first draws.
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.defect = defect;
    this.chat = random.nextBoolean();
    this.triage = random.nextInt(5) > 0;
    this.denials = random.nextBoolean();
    this.routed = random.nextInt(3) == 0;
    this.acknowledging = random.nextInt(routed ? 2 : 4) == 0;
    this.declining = random.nextInt(4) == 0;
    this.services = new Services(this);
    this.truth = new Truth(random, time);
    this.events = new EventSource(random, truth.homeCluster());
    this.referee = new Referee(this);
    this.meddler = new Meddler(this);
    this.scheduler = new Scheduler(random);
    // Each history has its own mix, with some faults off, so that none masks another everywhere.
    Stream.concat(SERVICES.stream(), Stream.of("conflict", "entry"))
        .forEach(fault -> rates.put(fault, rate(fault.equals("dynamodb") ? 0.05 : 0.3)));
    rates.put("crash", rate(0.01));
    rates.put("lost reply", rate(0.08));
    rates.put("meddling", rate(0.8));
    rates.put("typo", routed ? rate(0.5) : 0);
    rates.put("lag", rate(0.6));
    rates.put("clock", rate(0.004));
  }

  Simulation run() {
    int leaves = random.nextInt(5 * ROUNDS);
    for (int round = 0; round < ROUNDS; round++) {
      memberLeft |= round == leaves && store().head(Truth.MEMBER).revision() > 0;
      round(leaves < ROUNDS || random.nextBoolean() ? Harness.HOME : Truth.MEMBER);
    }
    faulty = false;
    time.step(Duration.between(time.now(), truth.now()));
    truth.listEverything();
    switch (random.nextInt(routed ? 6 : 4)) {
      case 0 ->
          refusing =
              List.of(Topic.EVENT, Topic.MAIL, Topic.CHAT).get(random.nextInt(chat ? 3 : 2)).name();
      case 1 -> neverStored = truth.any() instanceof FakeGoverned governed ? governed.arn : null;
      case 2 -> {
        String arn = truth.homeCluster().arn;
        neverDescribed = truth.was(arn, "gone", truth.tick) ? null : arn;
      }
      case 4 -> refusing = Services.PAGER;
      case 5 -> refusing = Services.TEAM;
      default -> {}
    }
    if (refusing != null || neverStored != null || neverDescribed != null) {
      calm();
      refusing = null;
      neverStored = null;
      neverDescribed = null;
    }
    calm();
    // A minute on, it is no repeat of an earlier digest.
    time.sleep(Duration.ofMinutes(1));
    invoke(Job.DIGEST);
    referee.coverage.nothingIsLeft();
    if (routed) {
      // Only a poll takes the digest to the routes.
      invoke(Job.POLL);
      referee.routing.incidentsAreThePagedConditions(openConditions());
    }
    referee.delivered(referee.alerts, Instant.MAX, destination -> true, "never delivered");
    referee.theLatestHadTheLastWord();
    meddler.allKeptAndReportedOnce(referee.unreadable);
    return this;
  }

  /** A store of the onlooker's own, free of faults. */
  MonitorStore store() {
    return new TableStore(table, Duration.ofDays(400));
  }

  /** The time that a digest is scheduled for. Lambda may run an invocation late, or again. */
  Instant digestTime() {
    if (lastDigest == null || !faulty || random.nextInt(4) > 0) {
      lastDigest =
          time.now()
              .truncatedTo(ChronoUnit.MINUTES)
              .minusSeconds(faulty ? 60L * random.nextInt(5) : 0);
    }
    return lastDigest;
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
      if (fails("clock")) {
        time.step(Duration.ofSeconds(-random.nextInt(random.nextBoolean() ? 20 : 3600)));
      }
      scheduler.boundary();
    }
  }

  private void round(Scope meddledWith) {
    for (int changes = random.nextInt(5); changes > 0; changes--) {
      truth.change();
    }
    SERVICES.stream()
        .filter(service -> random.nextInt(outages.contains(service) ? 2 : 15) == 0)
        .forEach(this::toggleOutage);
    if (declining && random.nextBoolean()) {
      truth.decline();
    }
    time.sleep(
        Duration.ofMinutes(random.nextInt(5) == 0 ? random.nextInt(120) : declining ? 31 : 1));
    truth.advance();
    if (rates.get("clock") > 0 && random.nextInt(6) == 0) {
      time.step(Duration.ofSeconds(-random.nextInt(7200)));
    }
    if (fails("meddling")) {
      meddler.meddle(meddledWith);
    }
    services.edit();
    var invocations = new ArrayList<Runnable>();
    if (acknowledging && random.nextInt(3) == 0) {
      invocations.add(() -> invoke(Job.ACKNOWLEDGE));
    }
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      Job job = JOBS.get(random.nextInt(JOBS.size()));
      invocations.add(() -> invoke(job));
      // Someone asks for a digest by hand while the scheduled one runs.
      if (job == Job.DIGEST && random.nextInt(3) == 0) {
        invocations.add(() -> invoke(job));
      }
    }
    scheduler.overlap(invocations);
  }

  private void calm() {
    int stored = referee.alerts;
    Instant began = time.now();
    // PagerDuty's rate spreads a longer backlog over several polls.
    do {
      referee.routing.pagerCalls = 0;
      pollAll(Duration.ofMinutes(2));
    } while (referee.routing.pagerCalls == PAGER_CALLS_PER_POLL);
    Predicate<String> works = destination -> !destination.equals(refusing);
    referee.delivered(stored, began, works, "never delivered");
    boolean mustBeReported = refusesARoute() && referee.owes(refusing);
    Instant before = time.now();
    settled = true;
    pollAll(Duration.ofHours(1));
    // What a delivery finds unreadable is reported with the next.
    invoke(Job.POLL);
    referee.delivered(referee.alerts, before.plus(Duration.ofHours(1)), works, "never delivered");
    onlyTheRefusingRouteIsReported(mustBeReported);
    compareWithTruth(before);
    watchedStates().forEach(referee.losses::afterACalm);
    referee
        .hearing
        .lastWaitEnds(time.now())
        .ifPresent(end -> pollAll(Duration.between(time.now(), end)));
    everyLossIsToldInTheEnd();
  }

  private void everyLossIsToldInTheEnd() {
    Set<String> waiting = waitingLosses();
    if (!waiting.isEmpty()) {
      pollAll(Duration.ofHours(2));
      assertThat(waitingLosses())
          .as("a loss that people were never told of")
          .noneMatch(waiting::contains);
    }
  }

  private Set<String> waitingLosses() {
    return watchedStates().stream()
        .flatMap(state -> referee.losses.waiting(state).stream())
        .collect(Collectors.toSet());
  }

  private List<ScopeState> watchedStates() {
    return truth.accounts.keySet().stream()
        .filter(scope -> !(memberLeft && scope.equals(Truth.MEMBER)))
        .map(store()::load)
        .toList();
  }

  /** Whether a calm poll could read and store all of the resource. */
  boolean polledWhole(String arn) {
    return !arn.equals(neverStored)
        && !arn.equals(neverDescribed)
        && !truth.was(arn, "gone", truth.tick);
  }

  private boolean refusesARoute() {
    return refusing != null && Services.ROUTES.contains(refusing);
  }

  /** One that had nothing to refuse an hour ago need not be. */
  private void onlyTheRefusingRouteIsReported(boolean must) {
    referee.coverage.note(Situation.ROUTE_REFUSED_THROUGH_A_CALM, must);
    assertThat(
            store().load(Harness.HOME).openConditions().stream()
                .map(OpenCondition::finding)
                .filter(finding -> finding.type() == AlertType.MONITOR_ROUTE_FAILED)
                .map(Finding::name)
                .filter(route -> must || !route.equals(refusing)))
        .as("routes reported as failed")
        .isEqualTo(must ? List.of(refusing) : List.of());
  }

  List<OpenCondition> openConditions() {
    return truth.accounts.keySet().stream()
        .flatMap(scope -> store().load(scope).openConditions().stream())
        .toList();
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
    truth.advance();
    invoke(Job.WORK);
    time.sleep(Duration.ofSeconds(2));
    invoke(Job.POLL);
    time.sleep(Duration.ofSeconds(2));
  }

  private void compareWithTruth(Instant before) {
    var expected = new TreeSet<String>();
    var undecided = new HashSet<String>();
    var stored = new TreeSet<String>();
    for (Scope scope : truth.accounts.keySet()) {
      ScopeState state = store().load(scope);
      state
          .openConditions()
          .forEach(
              open -> stored.add(open.finding().type().label() + " " + open.finding().subject()));
      if (memberLeft && scope.equals(Truth.MEMBER)) {
        assertThat(state.head().retired() || neverStored != null)
            .as("a scope that left stays retired")
            .isTrue();
        stored.stream()
            .filter(condition -> neverStored != null && condition.contains(scope.account()))
            .forEach(undecided::add);
        continue;
      }
      // A poll whose only change cannot be stored leaves its time unrecorded.
      Instant polled = state.head().polledAt();
      if (polled == null) {
        assertThat(neverStored).as("what kept every poll from being recorded").isNotNull();
      }
      truth
          .conditions(before, polled == null || polled.isBefore(before) ? time.now() : polled)
          .forEach(
              (condition, certain) -> {
                if (condition.contains(scope.account())) {
                  (certain ? expected : undecided).add(condition);
                }
              });
    }
    if (refusesARoute()) {
      undecided.add("monitor.route-failed " + Harness.HOME.id());
    }
    if (neverDescribed != null) {
      expected.add("monitor.blind " + Harness.HOME.id());
    }
    assertThat(referee.believedOpen()).as("what subscribers believe is open").isEqualTo(stored);
    for (Set<String> conditions : List.of(stored, expected)) {
      conditions.removeIf(
          one ->
              undecided.contains(one)
                  || one.endsWith(" " + neverStored)
                  || one.endsWith(" " + neverDescribed));
    }
    assertThat(stored).as("open conditions").isEqualTo(expected);
  }
}
