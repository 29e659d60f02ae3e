package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.model.Alert;
import io.hpmon.model.Attention;
import io.hpmon.model.Beat;
import io.hpmon.model.Change;
import io.hpmon.model.Installation;
import io.hpmon.model.Meter;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Received;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Unreadable;
import io.hpmon.poll.read.ScopeReader;
import io.hpmon.rules.Evaluation;
import io.hpmon.rules.engine.Inbox;
import io.hpmon.rules.engine.Neighbours;
import io.hpmon.rules.engine.ScopeView;
import io.hpmon.rules.engine.Update;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import io.hpmon.triage.Triage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One cycle for one scope: load, read, evaluate, commit. */
public final class Poll {
  /** Reading stops here at the latest, to leave time for the commit and the delivery. */
  private static final Duration READ_LIMIT = Duration.ofSeconds(25);

  private static final Store.Glance UNSILENCED = new Store.Glance(List.of(), false);

  /** The rest wait for the next poll. */
  private static final int EVENTS_AT_ONCE = 3000;

  /** How far the clocks of two functions may be apart. */
  private static final Duration SKEW = Duration.ofSeconds(1);

  /**
   * What a poll saw and stored.
   *
   * @param superseded another run committed first, and this one stood down
   * @param anyWaiting the outbox may have something in it
   * @param lanes the lanes that may have something in them; null if they have to be searched for
   */
  public record Result(
      ScopeState state,
      Snapshot snapshot,
      List<Alert> alerts,
      int transitions,
      boolean superseded,
      boolean anyWaiting,
      @Nullable List<Lane> lanes) {
    public Result(
        ScopeState state,
        Snapshot snapshot,
        List<Alert> alerts,
        int transitions,
        boolean superseded,
        boolean anyWaiting) {
      this(
          state,
          snapshot,
          alerts,
          transitions,
          superseded,
          anyWaiting,
          anyWaiting ? null : List.of());
    }
  }

  /**
   * A clock that is further behind the last poll than this shows that the last poll's was wrong.
   */
  private static final Duration LONGEST_STEP_BACK = Duration.ofHours(24);

  /**
   * What a stack's parameters mean for its polls.
   *
   * @param accountNames by id, as far as they are known; null without an organization
   */
  @Internal
  public record Setup(
      Thresholds thresholds,
      Destinations destinations,
      Supplier<Installation> installation,
      boolean otherAccounts,
      boolean triage,
      Rest rest,
      @Nullable Map<String, String> accountNames) {
    public Setup(
        Thresholds thresholds,
        Destinations destinations,
        Supplier<Installation> installation,
        boolean otherAccounts,
        boolean triage) {
      this(thresholds, destinations, installation, otherAccounts, triage, Rest.NONE, null);
    }

    ScopeHead named(ScopeHead head) {
      String name = accountNames == null ? null : accountNames.get(head.scope().account());
      return accountNames == null || name != null ? head.named(name) : head;
    }
  }

  private final Store store;
  private final SageMaker.Connector connector;
  private final Setup setup;
  private final Time time;
  private final Tasks tasks;
  private final Quarantine quarantine;
  private final LookupNotes notes;
  private final StateCache cache = new StateCache();

  /** With triage off. */
  public Poll(
      Store store,
      SageMaker.Connector connector,
      Thresholds thresholds,
      boolean chat,
      Time time,
      Tasks tasks) {
    this(
        store,
        connector,
        new Setup(thresholds, Destinations.forRouting(chat), () -> Installation.NONE, false, false),
        time,
        tasks);
  }

  @Internal
  public Poll(Store store, SageMaker.Connector connector, Setup setup, Time time, Tasks tasks) {
    this.store = store;
    this.connector = connector;
    this.setup = setup;
    this.time = time;
    this.tasks = tasks;
    this.notes = new LookupNotes(store);
    this.quarantine = new Quarantine(store, setup.destinations(), setup.thresholds().zone(), tasks);
  }

  /**
   * {@code otherFaults} are reads made elsewhere on this scope's behalf, such as discovery. Throws
   * if it could not store all that it saw, once it has stored the rest.
   */
  public Result run(Scope scope, List<ReadFault> otherFaults, Deadline deadline) {
    return run(scope, otherFaults, deadline, lanes -> {});
  }

  /**
   * In a storm, {@code urgent} is given the lanes of the critical alerts as soon as these are
   * stored.
   */
  Result run(
      Scope scope, List<ReadFault> otherFaults, Deadline deadline, Consumer<List<Lane>> urgent) {
    return new Cycle(scope, otherFaults, deadline, true, urgent).run();
  }

  /**
   * As a worker: it leaves a retired scope alone, and does not look at what waits in the outbox.
   */
  Result work(Scope scope, Deadline deadline) {
    return new Cycle(scope, List.of(), deadline, false, lanes -> {}).run();
  }

  Quarantine quarantine() {
    return quarantine;
  }

  /** One reading of SageMaker, and when it began. */
  private record Read(ScopeReader reader, Instant at, Duration elapsed) {}

  private final class Cycle {
    private final Scope scope;
    private final List<ReadFault> otherFaults;
    private final Deadline deadline;
    private final boolean lead;
    private final Consumer<List<Lane>> urgent;
    private Supplier<Store.Glance> glance = () -> UNSILENCED;
    private boolean glanced;
    private final Supplier<Installation> installation = tasks.start(setup.installation());
    private final List<Alert> alerts = new ArrayList<>();
    private final Set<Lane> lanes = new LinkedHashSet<>();

    private ScopeState state;
    private Snapshot snapshot = new Snapshot(Map.of(), Set.of(), List.of());
    private int transitions;

    Cycle(
        Scope scope,
        List<ReadFault> otherFaults,
        Deadline deadline,
        boolean lead,
        Consumer<List<Lane>> urgent) {
      this.urgent = urgent;
      this.scope = scope;
      this.otherFaults = otherFaults;
      this.deadline = deadline;
      this.lead = lead;
      this.state = new ScopeState(ScopeHead.unpolled(scope), Map.of());
      if (lead) {
        startGlance();
      }
    }

    private void startGlance() {
      if (!glanced) {
        glance =
            tasks.start(() -> lead ? store.glance() : new Store.Glance(store.silences(), false));
        glanced = true;
      }
    }

    private List<Silence> silences() {
      startGlance();
      return glance.get().silences();
    }

    private boolean resting() {
      return !state.head().rest().isZero();
    }

    Result run() {
      ScopeState cached = cache.take(scope);
      state =
          cached == null ? load() : mayHaveMissedPolls(cached.head()) ? confirmed(cached) : cached;
      if (!resting()) {
        startGlance();
      }
      boolean stored = mayPoll() && pollOrPollAgain();
      if (stored) {
        cache.put(state);
      }
      List<Lane> seen = glance.get().lanes();
      if (seen != null) {
        lanes.addAll(seen);
      }
      return new Result(
          state,
          snapshot,
          alerts,
          transitions,
          !stored,
          seen == null || !lanes.isEmpty(),
          seen == null ? null : List.copyOf(lanes));
    }

    /** Another process's idle polls leave the revision alone, and must not be taken for a gap. */
    private boolean mayHaveMissedPolls(ScopeHead cached) {
      Duration usual = lead ? Meter.GAP : setup.thresholds().pollInterval().plusSeconds(30);
      return cached.polledAt() != null && time.now().isAfter(cached.polledAt().plus(usual));
    }

    private ScopeState confirmed(ScopeState cached) {
      ScopeHead head = store.head(scope);
      return head.revision() == cached.head().revision()
          ? new ScopeState(head, cached.resources())
          : load();
    }

    private boolean pollOrPollAgain() {
      Read read = read();
      if (attempt(read, false)) {
        return true;
      }
      long basis = state.head().revision();
      state = load();
      if (!mayPoll()) {
        return false;
      }
      if (state.head().revision() == basis || revisedBefore(read)) {
        return attempt(read, true);
      }
      // Another run overlapped this one. Reading again keeps old news from overwriting newer.
      return deadline.left().compareTo(READ_LIMIT) > 0 && attempt(read(), true);
    }

    /** What is in the way is set aside first, which gives the scope a new head. */
    private ScopeState load() {
      ScopeState loaded = store.load(scope);
      if (store.passedOver().stream().noneMatch(Unreadable::inTheWay)) {
        return loaded;
      }
      setAside(silences());
      return store.load(scope);
    }

    private boolean mayPoll() {
      return lead || !state.head().retired();
    }

    /**
     * Whether the stored state is older than the read, so that only this process's copy was stale.
     */
    private boolean revisedBefore(Read read) {
      Instant revised = state.head().revisedAt();
      // By the clock as it was then and as it is now, in case it has been set in between.
      Instant began =
          Collections.min(
              List.of(read.at(), time.now().minus(time.elapsed().minus(read.elapsed()))));
      return state.head().polledAt() == null
          || (revised != null && revised.plus(SKEW).isBefore(began));
    }

    private Read read() {
      Instant now = time.now();
      Duration elapsed = time.elapsed();
      return new Read(
          new ScopeReader(
              connector,
              scope,
              notBeforeLastPoll(now),
              deadline.share(2).within(READ_LIMIT),
              // One connection for a scope at rest: a handshake costs more than the wait.
              resting() ? Tasks.SERIAL : tasks),
          now,
          elapsed);
    }

    /**
     * A scope's time stands still rather than step back, which would repeat what went by the clock.
     */
    private Instant notBeforeLastPoll(Instant now) {
      return state
          .judgedAt()
          .filter(last -> last.isAfter(now) && last.isBefore(now.plus(LONGEST_STEP_BACK)))
          .orElse(now);
    }

    /** False if another run got in between. */
    private boolean attempt(Read read, boolean justLoaded) {
      snapshot =
          Snapshot.merge(
              List.of(read.reader().read(state), new Snapshot(Map.of(), Set.of(), otherFaults)));
      // A scope at rest that is still empty has nothing to silence.
      boolean stillEmpty =
          resting()
              && store.passedOver().isEmpty()
              && setup
                  .rest()
                  .after(state.head(), snapshot, read.at())
                  .rest()
                  .equals(state.head().rest())
              && state.resources().keySet().containsAll(snapshot.readings().keySet());
      List<Silence> silences = stillEmpty ? List.of() : silences();
      setAside(silences);
      Instant now = notBeforeLastPoll(read.at());
      state = new ScopeState(setup.named(state.head()), state.resources());
      Neighbours neighbours =
          setup.otherAccounts()
              ? new StoredNeighbours(store, scope, tasks, deadline)
              : Neighbours.NONE;
      Function<List<Received>, Evaluation.Outcome> judge =
          events ->
              Evaluation.of(
                  state,
                  new ScopeView(
                      scope,
                      snapshot,
                      setup.thresholds(),
                      installation.get().withLapses(glance.get().lapses()),
                      neighbours,
                      Inbox.of(state, events),
                      read.reader().lookups(),
                      new Beat(state.head().polledAt(), now)),
                  new Triage.Policy(silences, setup.triage()));
      int events = glance.get().events();
      if (events == Integer.MAX_VALUE && !storeCritical(judge.apply(List.of()), justLoaded)) {
        return false;
      }
      // After the state was loaded, so that an event which a commit has taken is not read again.
      Evaluation.Outcome outcome =
          judge.apply(events > 0 ? store.events(EVENTS_AT_ONCE) : List.of());
      var committer = new Committer(store, setup.destinations(), state, deadline);
      // First sight ends only when all that it saw is stored.
      boolean alone =
          committer.commit(
              outcome.updates(),
              head -> head.polled(now).resting(head.emptySince(), Duration.ZERO),
              head -> setup.rest().after(head.baselining(snapshot.complete()), snapshot, now),
              justLoaded);
      absorb(committer);
      if (alone) {
        notes.record(read.reader().lookups());
        committer.requireAllStored();
        outcome.requireAllJudged();
      }
      return alone;
    }

    /** A storm takes seconds to store, and no critical alert depends on it, so those go first. */
    private boolean storeCritical(Evaluation.Outcome outcome, boolean justLoaded) {
      List<Update> critical =
          outcome.updates().stream()
              .filter(
                  update ->
                      update.entries().stream()
                          .anyMatch(entry -> entry.alert().attention() == Attention.PAGE))
              .toList();
      if (critical.isEmpty()) {
        return true;
      }
      var committer = new Committer(store, setup.destinations(), state, deadline);
      boolean alone = committer.commit(critical, head -> head, head -> head, justLoaded);
      absorb(committer);
      urgent.accept(List.copyOf(committer.lanes()));
      return alone;
    }

    private void absorb(Committer committer) {
      state = committer.state();
      lanes.addAll(committer.lanes());
      for (Change change : committer.stored()) {
        alerts.addAll(change.alerts());
        transitions += change.transition() == null ? 0 : 1;
      }
    }

    private void setAside(List<Silence> silences) {
      for (Alert notice : quarantine.report(store.passedOver(), scope, silences, deadline)) {
        alerts.add(notice);
        Notices.envelopes(notice, setup.destinations())
            .forEach(envelope -> lanes.add(envelope.lane()));
      }
    }
  }
}
