package io.hpmon.poll;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The store of dry runs, the demo and {@code hpmon check}. It meets the same contract as
 * DynamoDB's.
 */
public final class MemoryStore implements Store {
  private record Claim(String sender, Instant until) {}

  private final Duration historyLifetime;
  private final Map<String, ScopeState> states = new TreeMap<>();
  private final NavigableMap<String, NavigableMap<String, Envelope>> lanes = new TreeMap<>();
  private final Map<Lane, Claim> claims = new HashMap<>();
  private final Map<String, Instant> quiet = new HashMap<>();
  private final Map<String, Silence> silences = new TreeMap<>();
  private final List<Transition> transitions = new ArrayList<>();
  private final List<Alert> alerts = new ArrayList<>();

  public MemoryStore(Duration historyLifetime) {
    this.historyLifetime = historyLifetime;
  }

  @Override
  public synchronized List<ScopeHead> scopes() {
    return states.values().stream().map(ScopeState::head).toList();
  }

  @Override
  public synchronized ScopeState load(Scope scope) {
    return states.getOrDefault(scope.id(), new ScopeState(ScopeHead.unpolled(scope), Map.of()));
  }

  @Override
  public synchronized Outcome commit(Commit commit) {
    ScopeState state = load(commit.head().scope());
    if (state.head().revision() != commit.basis()) {
      return Outcome.SUPERSEDED;
    }
    for (Change change : commit.changes()) {
      Tracked stored = state.resources().get(change.arn());
      if ((stored == null ? 0 : stored.version()) != change.version()) {
        return Outcome.SUPERSEDED;
      }
    }
    states.put(state.scope().id(), commit.applyTo(state));
    for (Change change : commit.changes()) {
      Stream.ofNullable(change.transition()).forEach(transitions::add);
      alerts.addAll(change.alerts());
    }
    commit.envelopes().forEach(this::enqueue);
    return Outcome.STORED;
  }

  @Override
  public synchronized void retire(Scope scope) {
    states.computeIfPresent(
        scope.id(),
        (id, state) -> {
          ScopeHead head = state.head();
          return new ScopeState(
              new ScopeHead(scope, head.revision(), head.polledAt(), head.baselined(), true),
              state.resources());
        });
  }

  @Override
  public synchronized Outcome post(Alert notice, List<Envelope> envelopes, Instant quietUntil) {
    if (quiet.getOrDefault(notice.key(), Instant.MIN).isAfter(notice.time())) {
      return Outcome.SUPERSEDED;
    }
    quiet.put(notice.key(), quietUntil);
    alerts.add(notice);
    envelopes.forEach(this::enqueue);
    return Outcome.STORED;
  }

  @Override
  public synchronized Glance glance() {
    return new Glance(List.copyOf(silences.values()), !lanes.isEmpty());
  }

  @Override
  public synchronized void addSilence(Silence silence) {
    silences.put(silence.id(), silence);
  }

  @Override
  public synchronized boolean removeSilence(String id) {
    return silences.remove(id) != null;
  }

  @Override
  public synchronized History history(Scope scope, Instant since, Instant now) {
    Predicate<Instant> kept =
        time -> !time.isBefore(since) && time.plus(historyLifetime).isAfter(now);
    return new History(
        transitions.stream()
            .filter(one -> one.scope().equals(scope) && kept.test(one.seenAt()))
            .toList(),
        alerts.stream().filter(one -> one.scope().equals(scope) && kept.test(one.time())).toList());
  }

  @Override
  public synchronized Optional<Lane> nextLane(@Nullable Lane after) {
    return Optional.ofNullable(lanes.higherKey(after == null ? "" : after.id())).map(Lane::parse);
  }

  @Override
  public synchronized boolean claim(Lane lane, String sender, Instant now, Instant until) {
    Claim held = claims.get(lane);
    if (held != null && !held.sender().equals(sender) && held.until().isAfter(now)) {
      return false;
    }
    claims.put(lane, new Claim(sender, until));
    return true;
  }

  @Override
  public synchronized void release(Lane lane, String sender) {
    claims.computeIfPresent(lane, (unused, held) -> held.sender().equals(sender) ? null : held);
  }

  @Override
  public synchronized List<Envelope> waiting(Lane lane, @Nullable String afterPosition, int limit) {
    return lanes
        .getOrDefault(lane.id(), Collections.emptyNavigableMap())
        .tailMap(requireNonNullElse(afterPosition, ""), false)
        .values()
        .stream()
        .limit(limit)
        .toList();
  }

  @Override
  public synchronized void markSent(List<Envelope> envelopes) {
    for (Envelope envelope : envelopes) {
      lanes.computeIfPresent(
          envelope.lane().id(),
          (id, waiting) -> {
            waiting.remove(envelope.position());
            return waiting.isEmpty() ? null : waiting;
          });
    }
  }

  private void enqueue(Envelope envelope) {
    lanes
        .computeIfAbsent(envelope.lane().id(), id -> new TreeMap<>())
        .put(envelope.position(), envelope);
  }
}
