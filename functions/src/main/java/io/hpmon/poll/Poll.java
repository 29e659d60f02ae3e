package io.hpmon.poll;

import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Reading;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Thresholds;
import io.hpmon.rules.Evaluation;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One cycle for one scope: load, read, evaluate, commit. */
public final class Poll {
  /** Reading stops here at the latest, to leave time for the commit and the delivery. */
  private static final Duration READ_LIMIT = Duration.ofSeconds(25);

  /**
   * What a poll saw and stored.
   *
   * @param superseded another run committed first, and this one stood down
   * @param anyWaiting the outbox may have something in it
   */
  public record Result(
      ScopeState state,
      Snapshot snapshot,
      List<Alert> alerts,
      int transitions,
      boolean superseded,
      boolean anyWaiting) {}

  private final Store store;
  private final SageMaker.Connector connector;
  private final Thresholds thresholds;
  private final boolean chat;
  private final Time time;
  private final Tasks tasks;
  private final StateCache cache = new StateCache();

  public Poll(
      Store store,
      SageMaker.Connector connector,
      Thresholds thresholds,
      boolean chat,
      Time time,
      Tasks tasks) {
    this.store = store;
    this.connector = connector;
    this.thresholds = thresholds;
    this.chat = chat;
    this.time = time;
    this.tasks = tasks;
  }

  /** {@code otherFaults} are reads made elsewhere on this scope's behalf, such as discovery. */
  public Result run(Scope scope, List<ReadFault> otherFaults, Deadline deadline) {
    ScopeState cached = cache.take(scope);
    Result result = attempt(cached != null ? cached : store.load(scope), otherFaults, deadline);
    if (result.superseded() && deadline.left().compareTo(READ_LIMIT) > 0) {
      // Reading again, after loading, is what keeps old news from overwriting newer.
      Result again = attempt(store.load(scope), otherFaults, deadline);
      result =
          new Result(
              again.state(),
              again.snapshot(),
              Stream.concat(result.alerts().stream(), again.alerts().stream()).toList(),
              result.transitions() + again.transitions(),
              again.superseded(),
              again.anyWaiting());
    }
    if (!result.superseded()) {
      cache.put(result.state());
    }
    return result;
  }

  private Result attempt(ScopeState loaded, List<ReadFault> otherFaults, Deadline deadline) {
    Instant now = time.now();
    Supplier<Store.Glance> glance = tasks.start(store::glance);
    Snapshot read = read(loaded, now, deadline.share(2).within(READ_LIMIT));
    Snapshot snapshot =
        Snapshot.merge(List.of(read, new Snapshot(Map.of(), Set.of(), otherFaults)));
    List<List<Change>> packs =
        Commit.pack(
            Evaluation.of(loaded, snapshot, glance.get().silences(), thresholds, now), chat);

    ScopeState state = loaded;
    var stored = new ArrayList<Change>();
    boolean superseded = false;
    int index = 0;
    do {
      // First sight ends only when all that it saw is stored.
      Set<Kind> complete = index + 1 >= packs.size() ? snapshot.complete() : Set.of();
      Commit commit =
          commit(state.head(), packs.isEmpty() ? List.of() : packs.get(index), complete, now);
      if (Writes.persist(time, () -> store.commit(commit))) {
        state = commit.applyTo(state);
        stored.addAll(commit.changes());
      } else {
        superseded = true;
      }
    } while (!superseded && ++index < packs.size() && !deadline.passed());

    List<Alert> alerts = stored.stream().flatMap(change -> change.alerts().stream()).toList();
    int transitions = (int) stored.stream().filter(change -> change.transition() != null).count();
    return new Result(
        state,
        snapshot,
        alerts,
        transitions,
        superseded,
        glance.get().anyWaiting() || !alerts.isEmpty());
  }

  private Commit commit(ScopeHead before, List<Change> changes, Set<Kind> complete, Instant now) {
    var baselined = new TreeSet<>(before.baselined());
    boolean revised = baselined.addAll(complete) || !changes.isEmpty() || before.revision() == 0;
    return new Commit(
        before.revision(),
        new ScopeHead(before.scope(), before.revision() + (revised ? 1 : 0), now, baselined, false),
        changes,
        chat);
  }

  private Snapshot read(ScopeState state, Instant now, Deadline deadline) {
    try {
      SageMaker sageMaker = connector.connect(state.scope());
      List<Kind> kinds = Kind.listed();
      return Snapshot.merge(
          tasks.map(
              kinds,
              kinds.size(),
              kind -> new KindReader(sageMaker, kind, state, now, deadline).read(tasks)));
    } catch (ReadException e) {
      var readings = new LinkedHashMap<String, Reading>();
      state.resources().values().stream()
          .filter(tracked -> tracked.resource().kind() != Kind.SCOPE)
          .forEach(tracked -> readings.put(tracked.resource().arn(), KindReader.unread(tracked)));
      return new Snapshot(readings, Set.of(), List.of(e.fault()));
    }
  }
}
