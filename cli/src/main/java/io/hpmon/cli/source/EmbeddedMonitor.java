package io.hpmon.cli.source;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.aws.Clients;
import io.hpmon.cli.source.capture.Capture;
import io.hpmon.cli.source.saved.SavedSageMaker;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.lambda.Settings;
import io.hpmon.model.Alert;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Thresholds;
import io.hpmon.model.health.StackStatus;
import io.hpmon.model.triage.Attention;
import io.hpmon.poll.MemoryStore;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Notices;
import io.hpmon.poll.Poll;
import io.hpmon.poll.PrintingPublisher;
import io.hpmon.poll.fleet.EmptyScopeSchedule;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.rules.Digest;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the real poll cycle inside the CLI, with the store and the topics in memory. */
public final class EmbeddedMonitor {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(3);

  /** No alert is waiting, so the lookups get the time to search all of an account's quotas. */
  private static final Duration LOOKUP_TIME = Duration.ofSeconds(20);

  private static final Routing MAIL_ONLY = new Routing(false, false);

  private final Thresholds thresholds;
  private final boolean triage;
  private final MemoryStore store;
  private final Courier courier;
  private final ManualTime time = new ManualTime();

  public EmbeddedMonitor(Settings settings, Consumer<String> mails) {
    thresholds = settings.thresholds();
    triage = settings.triage();
    store = new MemoryStore(settings.historyLifetime());
    var destinations =
        Destinations.of(new PrintingPublisher(mails), MAIL_ONLY, thresholds.zone(), time);
    courier = new Courier(store, store, destinations, Tasks.SERIAL, null);
  }

  public Observation live(Clients clients, Scope scope, Instant now) {
    time.reallySleeps = true;
    try (var aws = Connection.live(clients, scope)) {
      Monitor monitor = monitor(aws.client(), false, Tasks.threaded());
      return observation("the live account", now, poll(monitor, scope, now, List.of()));
    }
  }

  public Observation saved(Map<Scope, Account> accounts, Instant now) {
    var faults = new ArrayList<ReadFault>();
    accounts.forEach(
        (scope, account) -> {
          try (var files = Connection.to(() -> account, scope)) {
            var saved = new SavedSageMaker(files.client());
            faults.addAll(poll(monitor(saved, false, Tasks.SERIAL), scope, now, account.faults()));
          }
        });
    return observation("saved AWS CLI output", now, faults);
  }

  /** Repeats the poll that was captured. */
  @Internal
  public Observation replay(Capture capture, Instant now) {
    try (var recorded = Connection.to(capture)) {
      Monitor monitor = monitor(recorded.client(), false, Tasks.SERIAL);
      return observation("a capture", now, poll(monitor, capture.scope(), now, List.of()));
    }
  }

  /** Plays the demo from its start until {@code end}. */
  public Observation play(DemoAccount demo, Instant end) {
    var notices = new Notices(store, MAIL_ONLY, Notices.NO_LOOKUPS, time);
    var account = new AtomicReference<Account>();
    var faults = new ArrayList<ReadFault>();
    try (var aws = Connection.to(() -> requireNonNull(account.get()), DemoAccount.SCOPE)) {
      Monitor monitor = monitor(aws.client(), triage, Tasks.SERIAL);
      for (Instant moment : demo.pollsUntil(end)) {
        time.now = moment;
        account.set(demo.at(moment));
        demo.eventsAt(moment).forEach(event -> notices.receive(DemoAccount.SCOPE, event));
        faults.addAll(poll(monitor, DemoAccount.SCOPE, moment, List.of()));
      }
    }
    return observation("the built-in demo account", end, faults);
  }

  /** The digest of all the alerts that the demo held back. */
  @Internal
  public Alert digest(Observation played) {
    return Digest.of(
        DemoAccount.SCOPE,
        played.states(),
        played.alerts().stream().filter(alert -> alert.attention() == Attention.DIGEST).toList(),
        PeriodCosts.NONE,
        played.now(),
        played.now(),
        played.zone());
  }

  /** A single poll is not triaged, because no digest would follow to deliver the held alerts. */
  private Monitor monitor(ScopeClient account, boolean triaged, Tasks tasks) {
    var setup =
        new Poll.Setup(
            thresholds,
            MAIL_ONLY,
            () -> StackStatus.NONE,
            false,
            triaged,
            EmptyScopeSchedule.NONE,
            null,
            LOOKUP_TIME);
    return new Monitor(new Poll(store, scope -> account, setup, time, tasks), courier);
  }

  private List<ReadFault> poll(
      Monitor monitor, Scope scope, Instant now, List<ReadFault> knownFaults) {
    time.now = now;
    Monitor.Run run = monitor.lead(scope, knownFaults, "hpmon", Deadline.in(time, TIME_LIMIT));
    run.requireSuccess();
    Snapshot snapshot = requireNonNull(run.poll()).snapshot();
    // EC2 is read only on request, so without its listing the command has not done what was asked.
    Stream<ReadFault> ofEc2 =
        snapshot.lookedUp().stream()
            .filter(attempt -> attempt.kind() == Kind.EC2_RESERVATION)
            .flatMap(attempt -> Stream.ofNullable(attempt.fault()));
    return Stream.concat(snapshot.faults().stream(), ofEc2).toList();
  }

  private Observation observation(String origin, Instant now, List<ReadFault> faults) {
    List<Scope> scopes = store.scopes().stream().map(ScopeHead::scope).toList();
    List<Alert> alerts =
        scopes.stream()
            .flatMap(scope -> store.history(scope, Instant.MIN, now).alerts().stream())
            .toList();
    List<ScopeState> states = scopes.stream().map(store::load).toList();
    return new Observation(
        origin,
        now,
        thresholds.zone(),
        states,
        alerts,
        faults,
        () ->
            Observation.latestFirst(
                scopes.stream()
                    .map(scope -> store.history(scope, now.minus(Observation.RECENT), now))),
        () -> store.ledger(states, now, pages -> {}));
  }

  /** A clock that shows the time it was set to. It sleeps only when the real AWS is called. */
  private static final class ManualTime implements Time {
    volatile Instant now = Instant.EPOCH;
    volatile boolean reallySleeps;

    @Override
    public Instant now() {
      return now;
    }

    @Override
    public Duration elapsed() {
      return SYSTEM.elapsed();
    }

    @Override
    public void sleep(Duration length) {
      if (reallySleeps) {
        SYSTEM.sleep(length);
      }
    }

    @Override
    public Duration jitter(Duration limit) {
      return SYSTEM.jitter(limit);
    }
  }
}
