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
    /** Another run wrote first, so nothing was written. */
    SUPERSEDED,
    /** The write collided with another, and may be tried again. */
    BUSY
  }

  /**
   * What the scheduled poll needs from the outbox, which one cheap query returns.
   *
   * @param lanes the lanes that have alerts waiting; null if there are too many alerts to read
   * @param events at least this many events are pending; unknown if {@code lanes} is null
   * @param lapses the email subscriptions that are missing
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

  /** Stores all or nothing, and only if the scope is still at the commit's {@code basis}. */
  Outcome commit(Commit commit);

  /** Marks a scope as no longer watched, until its next commit. Its state stays. */
  void retire(Scope scope);

  /** Stores a notice, unless it comes before the {@code quietUntil} of one with the same key. */
  Outcome post(Alert notice, List<Envelope> envelopes, Instant quietUntil);

  /** The silences may include ones that have ended. */
  Glance glance();

  /** Reads only the silences, however many alerts wait in the outbox. */
  default List<Silence> silences() {
    return glance().silences();
  }

  void addSilence(Silence silence);

  /** False if no silence has this id. */
  boolean removeSilence(String id);

  /** What was recorded from {@code since} on and has not expired by {@code now}. */
  History history(Scope scope, Instant since, Instant now);
}
