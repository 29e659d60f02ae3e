package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.cost.Ledger;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Outbox;
import io.hpmon.delivery.route.RouteBook;
import io.hpmon.model.Alert;
import io.hpmon.model.Lapse;
import io.hpmon.model.LedgerPage;
import io.hpmon.model.LookupStatus;
import io.hpmon.model.Received;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Teller;
import io.hpmon.model.Transition;
import io.hpmon.model.Unreadable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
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
   * @param events how many wait for a poll, at least; as many as there can be if too much waits to
   *     tell
   */
  record Glance(
      List<Silence> silences,
      boolean anyWaiting,
      @Nullable List<Lane> lanes,
      int events,
      List<Lapse> lapses) {
    public Glance(List<Silence> silences, boolean anyWaiting) {
      this(silences, anyWaiting, anyWaiting ? null : List.of(), 0, List.of());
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

  /** Stores an event for the next poll, unless one with this key is still quiet. */
  @Internal
  default Outcome receive(Received event, String key, Instant quietUntil) {
    throw new UnsupportedOperationException("this store keeps no events");
  }

  /** The oldest of the events that no commit has taken. */
  @Internal
  default List<Received> events(int limit) {
    return List.of();
  }

  /** The alerts that wait for a digest. */
  @Internal
  default List<Envelope> held(int limit) {
    return List.of();
  }

  /**
   * As {@link #post}, and with it {@code covered} are no longer held. {@code BUSY} if another
   * digest got in between, so that what is held must be read again.
   */
  @Internal
  default Outcome postDigest(
      Alert digest, List<Envelope> envelopes, Instant quietUntil, List<Envelope> covered) {
    return post(digest, envelopes, quietUntil);
  }

  /** Deletes the held alerts that the last digest covered. */
  @Internal
  default void dropCovered() {}

  /**
   * Makes {@code own} the teller of a matter, unless another is and {@code stands}. Returns who is.
   */
  @Internal
  default Teller appoint(String matter, Teller own, Predicate<Teller> stands) {
    return own;
  }

  /**
   * Every page of the ledger that has not expired. {@code progress} hears how many have been read.
   */
  @Internal
  default List<LedgerPage> pages(Instant now, IntConsumer progress) {
    return List.of();
  }

  /** Of the {@code watched} scopes, and of those that are retired. */
  @Internal
  default Ledger ledger(List<ScopeState> watched, Instant now, IntConsumer progress) {
    return Ledger.of(
        pages(now, progress),
        Stream.concat(
                watched.stream(),
                scopes().stream().filter(ScopeHead::retired).map(head -> load(head.scope())))
            .toList(),
        now);
  }

  @Internal
  default Optional<Instant> lastDigest() {
    return Optional.empty();
  }

  @Internal
  default void note(LookupStatus status) {}

  /** Replaces the lapses that a glance gives. */
  @Internal
  default void note(List<Lapse> lapses) {}

  /** The last status of each lookup that was ever denied in a scope. */
  @Internal
  default List<LookupStatus> lookups() {
    return List.of();
  }

  @Internal
  default RouteBook routeBook() {
    throw new UnsupportedOperationException("this store keeps no routes");
  }

  /** The items that this store's reads could not make sense of, and that it has not set aside. */
  @Internal
  default List<Unreadable> passedOver() {
    return List.of();
  }

  /**
   * Copies the item, stores the notice with the copy, and frees the item's key if that is needed
   * again. False if it had been reported before.
   */
  @Internal
  default boolean setAside(Unreadable item, Alert notice, List<Envelope> envelopes) {
    return false;
  }
}
