package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Outbox;
import io.hpmon.model.Alert;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Transition;
import io.hpmon.model.health.MissingSubscription;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that the monitor keeps. Every method throws if the store fails. */
public interface Store extends Outbox {
  /** How a conditional write ended. */
  enum Outcome {
    STORED,
    /** Another run got there first, and nothing was written. */
    SUPERSEDED,
    /** It collided with another write, and may be tried again. */
    BUSY
  }

  /**
   * What the scheduled poll must know, which one cheap read gives.
   *
   * @param lanes those with anything in them; null if too much waits to tell
   * @param events at least this many wait for a poll; more may if {@code lanes} is null
   */
  record Glance(
      List<Silence> silences,
      boolean anyWaiting,
      @Nullable List<Lane> lanes,
      int events,
      List<MissingSubscription> lapses) {
    public Glance(List<Silence> silences, boolean anyWaiting) {
      this(silences, anyWaiting, anyWaiting ? null : List.of(), 0, List.of());
    }

    @Internal
    public boolean mayHaveEvents() {
      return events > 0 || lanes == null;
    }
  }

  /** Oldest first. */
  record History(List<Transition> transitions, List<Alert> alerts) {}

  /** The heads of all scopes ever polled. */
  List<ScopeHead> scopes();

  /** The scopes that are not retired, starting with the stack's own even if it was never polled. */
  default List<Scope> watched(Scope home) {
    return Stream.concat(
            Stream.of(home),
            scopes().stream().filter(head -> !head.retired()).map(ScopeHead::scope))
        .distinct()
        .toList();
  }

  default ScopeHead head(Scope scope) {
    return load(scope).head();
  }

  /** A resource whose state cannot be read is left out. */
  ScopeState load(Scope scope);

  /** All of it or none, and only if the scope is still at the revision that it was built on. */
  Outcome commit(Commit commit);

  /** Marks a scope as no longer watched, until its next commit. Its state stays. */
  void retire(Scope scope);

  /** Stores a notice, unless one with its key was stored with a {@code quietUntil} still ahead. */
  Outcome post(Alert notice, List<Envelope> envelopes, Instant quietUntil);

  /** The silences may include ones that have ended. */
  Glance glance();

  /** The silences alone, whatever waits in the outbox. */
  default List<Silence> silences() {
    return glance().silences();
  }

  void addSilence(Silence silence);

  /** False if there was none. */
  boolean removeSilence(String id);

  /** What was recorded from {@code since} on and has not expired by {@code now}. */
  History history(Scope scope, Instant since, Instant now);
}
