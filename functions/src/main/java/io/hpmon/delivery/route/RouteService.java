package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.destination.Grouping;
import io.hpmon.model.Alert;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one kind of route is written to. The outbox sees to order and retries. */
interface RouteService {
  /**
   * An alert on its way to a route.
   *
   * @param before how its condition stands there, if it is open
   * @param others the other conditions that are open in its incident there
   */
  record Entry(Alert alert, @Nullable OpenOnRoute before, List<OpenOnRoute> others) {
    Entry(Alert alert, @Nullable OpenOnRoute before) {
      this(alert, before, List.of());
    }

    Instant since() {
      return before == null ? alert.time() : before.since();
    }
  }

  /** Names the incident that the alert belongs to at this service. */
  default String incidentOf(Alert alert) {
    return alert.key();
  }

  /** What travels together, the groups with a critical alert first. */
  default List<List<Envelope>> group(List<Envelope> waiting) {
    return Grouping.forPrograms(waiting, 1, this::incidentOf);
  }

  default List<Envelope> due(List<Envelope> waiting, Instant now) {
    return waiting;
  }

  /**
   * The bodies to post in turn. None if they are too many for one call, or if a single alert
   * changes nothing there.
   */
  List<Object> bodies(List<Entry> entries, Instant now, ZoneId zone);

  /** Whether it keeps an alert open until it is told otherwise, so that a test must be closed. */
  default boolean keepsOpen() {
    return true;
  }

  default boolean hearsOfAcknowledgements() {
    return false;
  }

  /** Whether it must be sent its open conditions again and again. */
  default boolean needsResending() {
    return false;
  }

  /** The least time between two calls. */
  default Duration gap() {
    return Duration.ZERO;
  }

  /** The most calls in one turn, of which there is one a minute at most. */
  default int callsPerDelivery() {
    return Integer.MAX_VALUE;
  }
}
