package io.hpmon.poll;

import io.hpmon.delivery.Lane;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Snapshot;
import io.hpmon.model.health.StackStatus;
import io.hpmon.model.health.UnreadableItem;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.model.read.PollWindow;
import io.hpmon.model.triage.Attention;
import io.hpmon.poll.commit.Committer;
import io.hpmon.poll.fleet.StoredOtherAccounts;
import io.hpmon.poll.read.ScopeReader;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.review.OtherAccounts;
import io.hpmon.review.RecentEvents;
import io.hpmon.review.ResourceUpdate;
import io.hpmon.review.ScopeView;
import io.hpmon.rules.Evaluation;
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
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One poll of one scope: load, read, evaluate, commit. It is evaluated once. A storm of events
 * takes seconds to store, so its alerts are left for {@link #finish}, and the rest can be delivered
 * first.
 */
final class PollCycle {
  /** Reading stops here at the latest, to leave time for the commit and the delivery. */
  private static final Duration READ_LIMIT = Duration.ofSeconds(25);

  /** Later events wait for the next poll. */
  private static final int EVENTS_AT_ONCE = 3000;

  /** From this many events on, their alerts need several transactions. */
  private static final int STORM = 25;

  /** After this many tries to claim a shared alert, it is sent without a claim. */
  private static final int CLAIM_TRIES = 2;

  /** How far the clocks of two functions may be apart. */
  private static final Duration SKEW = Duration.ofSeconds(1);

  /**
   * If the clock is further behind the last poll than this, it was that poll's clock that was
   * wrong.
   */
  private static final Duration LONGEST_STEP_BACK = Duration.ofHours(24);

  /** One reading of SageMaker, and when it began. */
  private record Read(ScopeReader reader, Instant at, Duration elapsed) {}

  private final Poll poll;
  private final MonitorStore store;
  private final Poll.Setup setup;
  private final Time time;
  private final Scope scope;
  private final List<ReadFault> otherFaults;
  private final Deadline deadline;
  private final boolean worker;
  private final Supplier<StackStatus> stack;
  private final List<Alert> alerts = new ArrayList<>();
  private final Set<Lane> lanes = new LinkedHashSet<>();
  private @Nullable Supplier<Store.Glance> glance;
  private ScopeState state;
  private Snapshot snapshot = new Snapshot(Map.of(), Set.of(), List.of());
  private int transitions;
  private boolean superseded;

  /** The update that has a storm's alerts, until they are stored. */
  private @Nullable ResourceUpdate storm;

  /** Each throws if part of the poll failed. They run last, so that the rest is stored first. */
  private final List<Runnable> checks = new ArrayList<>();

  private PollCycle(
      Poll poll, Scope scope, List<ReadFault> otherFaults, Deadline deadline, boolean worker) {
    this.poll = poll;
    this.store = poll.store;
    this.setup = poll.setup;
    this.time = poll.time;
    this.scope = scope;
    this.otherFaults = otherFaults;
    this.deadline = deadline;
    this.worker = worker;
    this.stack = poll.tasks.start(setup.stack());
    this.state = new ScopeState(ScopeHead.unpolled(scope), Map.of());
  }

  /** Reads the stack's own scope, and stores what it finds. */
  static PollCycle ofSchedule(
      Poll poll, Scope scope, List<ReadFault> otherFaults, Deadline deadline) {
    return new PollCycle(poll, scope, otherFaults, deadline, false).start();
  }

  /** The same, but it skips a retired scope, takes no events and does not look into the outbox. */
  static PollCycle ofWorker(Poll poll, Scope scope, Deadline deadline) {
    return new PollCycle(poll, scope, List.of(), deadline, true).start();
  }

  /** The lanes to deliver before {@link #finish}. Empty unless a page would wait behind a storm. */
  List<Lane> urgentLanes() {
    return storm != null && alerts.stream().anyMatch(alert -> alert.attention() == Attention.PAGE)
        ? List.copyOf(lanes)
        : List.of();
  }

  /** Stores a storm's alerts, if there is one. Throws if any part of the poll failed. */
  Poll.Result finish() {
    if (storm != null) {
      superseded =
          commit(
                  List.of(storm.onlyEvents(state.resources().get(scope.id()))),
                  head -> head,
                  head -> head,
                  true)
              != Committer.Result.STORED;
    }
    checks.forEach(Runnable::run);
    if (!superseded) {
      poll.cache.put(state);
    }
    List<Lane> waiting = glance == null ? List.of() : glance.get().lanes();
    if (waiting != null) {
      lanes.addAll(waiting);
    }
    return new Poll.Result(
        state,
        snapshot,
        alerts,
        transitions,
        superseded,
        waiting == null || !lanes.isEmpty(),
        waiting == null ? null : List.copyOf(lanes));
  }

  private PollCycle start() {
    if (!worker) {
      glance();
    }
    ScopeState cached = poll.cache.take(scope);
    state =
        cached == null ? load() : mayHaveMissedPolls(cached.head()) ? confirmed(cached) : cached;
    if (!resting()) {
      glance();
    }
    superseded = !(mayPoll() && pollOrPollAgain());
    return this;
  }

  /** The first call starts the read, which then runs beside the others. */
  private Supplier<Store.Glance> glance() {
    if (glance == null) {
      glance =
          poll.tasks.start(
              () -> worker ? new Store.Glance(store.silences(), false) : store.glance());
    }
    return glance;
  }

  private boolean resting() {
    return !state.head().rest().isZero();
  }

  /** Another process's idle polls leave the revision alone, and must not be taken for a gap. */
  private boolean mayHaveMissedPolls(ScopeHead cached) {
    Duration usual = worker ? setup.thresholds().pollInterval().plusSeconds(30) : UsageMeter.GAP;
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
    if (attempt(read, false, CLAIM_TRIES)) {
      return true;
    }
    long basis = state.head().revision();
    state = load();
    if (!mayPoll()) {
      return false;
    }
    if (state.head().revision() == basis || revisedBefore(read)) {
      return attempt(read, true, CLAIM_TRIES);
    }
    // Another run overlapped this one. Reading again keeps old news from overwriting newer.
    return deadline.left().compareTo(READ_LIMIT) > 0 && attempt(read(), true, CLAIM_TRIES);
  }

  /**
   * An unreadable item whose key is needed is set aside first, which gives the scope a new head.
   */
  private ScopeState load() {
    ScopeState loaded = store.load(scope);
    if (store.unreadableItems().stream().noneMatch(UnreadableItem::keyIsNeeded)) {
      return loaded;
    }
    setAside(glance().get().silences());
    return store.load(scope);
  }

  private boolean mayPoll() {
    return !worker || !state.head().retired();
  }

  /**
   * Whether the stored state is older than the read, so that only this process's copy was stale.
   */
  private boolean revisedBefore(Read read) {
    Instant revised = state.head().revisedAt();
    // By the clock as it was then and as it is now, in case it has been set in between.
    Instant began =
        Collections.min(List.of(read.at(), time.now().minus(time.elapsed().minus(read.elapsed()))));
    return state.head().polledAt() == null
        || (revised != null && revised.plus(SKEW).isBefore(began));
  }

  private Read read() {
    Instant now = time.now();
    Duration elapsed = time.elapsed();
    // An empty scope is read over one connection, because a TLS handshake costs more than the wait.
    Tasks tasks = resting() ? Tasks.SERIAL : poll.tasks;
    return new Read(
        new ScopeReader(
            poll.connector,
            scope,
            notBeforeLastPoll(now),
            deadline.share(2).within(READ_LIMIT),
            tasks),
        now,
        elapsed);
  }

  /**
   * If the clock steps back, the scope's time stands still. Otherwise timed alerts would repeat.
   */
  private Instant notBeforeLastPoll(Instant now) {
    return state
        .lastEvaluatedAt()
        .filter(last -> last.isAfter(now) && last.isBefore(now.plus(LONGEST_STEP_BACK)))
        .orElse(now);
  }

  /** False if another run has changed the scope since it was loaded. */
  private boolean attempt(Read read, boolean justLoaded, int claimTries) {
    snapshot =
        Snapshot.merge(
            List.of(read.reader().read(state), new Snapshot(Map.of(), Set.of(), otherFaults)));
    // A worker need not read the silences for a scope that is still empty.
    Store.Glance outbox =
        glance == null && stillEmpty(read) ? new Store.Glance(List.of(), false) : glance().get();
    setAside(outbox.silences());
    Instant now = notBeforeLastPoll(read.at());
    state = new ScopeState(setup.named(state.head()), state.resources());
    // Events are read after the state, so that one which an earlier commit took is not read again.
    List<PendingEvent> events = outbox.mayHaveEvents() ? store.events(EVENTS_AT_ONCE) : List.of();
    var view =
        new ScopeView(
            scope,
            snapshot,
            setup.thresholds(),
            stack.get().withMissingSubscriptions(outbox.lapses()),
            setup.otherAccounts()
                ? new StoredOtherAccounts(store, scope, poll.tasks, deadline, claimTries > 0)
                : OtherAccounts.NONE,
            RecentEvents.of(state, events),
            read.reader().lookups(),
            new PollWindow(state.head().polledAt(), now),
            state::isOpen);
    Evaluation evaluation =
        Evaluation.of(state, view, new Triage.Policy(outbox.silences(), setup.triage()));
    boolean stormy = events.size() >= STORM;
    // First sight ends only with the last transaction, when all that it saw is stored.
    Committer.Result result =
        commit(
            evaluation.updates().stream()
                .map(update -> stormy ? update.withoutEvents() : update)
                .toList(),
            head -> head.polled(now).withEmptySince(head.emptySince(), Duration.ZERO),
            head ->
                setup
                    .emptyScopes()
                    .afterPoll(head.withBaselined(snapshot.complete()), snapshot, now),
            justLoaded);
    if (result != Committer.Result.STORED) {
      return result == Committer.Result.CLAIM_TAKEN && attempt(read, true, claimTries - 1);
    }
    storm =
        evaluation.updates().stream()
            .filter(update -> stormy && !update.eventEntries().isEmpty())
            .findFirst()
            .orElse(null);
    poll.lookupStatuses.record(read.reader().lookups());
    checks.add(evaluation::requireNoFailure);
    return true;
  }

  private boolean stillEmpty(Read read) {
    return resting()
        && store.unreadableItems().isEmpty()
        && setup
            .emptyScopes()
            .afterPoll(state.head(), snapshot, read.at())
            .rest()
            .equals(state.head().rest())
        && state.resources().keySet().containsAll(snapshot.readings().keySet());
  }

  private Committer.Result commit(
      List<ResourceUpdate> updates,
      UnaryOperator<ScopeHead> each,
      UnaryOperator<ScopeHead> last,
      boolean justLoaded) {
    var committer = new Committer(store, setup.routing(), state, deadline);
    Committer.Result result = committer.commit(updates, each, last, justLoaded);
    state = committer.state();
    lanes.addAll(committer.lanes());
    for (Change change : committer.stored()) {
      alerts.addAll(change.alerts());
      transitions += change.transition() == null ? 0 : 1;
    }
    if (result == Committer.Result.STORED) {
      checks.add(committer::requireAllStored);
    }
    return result;
  }

  private void setAside(List<Silence> silences) {
    for (Alert notice :
        poll.unreadableItems.report(store.unreadableItems(), scope, silences, deadline)) {
      alerts.add(notice);
      lanes.addAll(setup.routing().lanes(notice));
    }
  }
}
