package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.destination.Grouping;
import io.hpmon.model.Alert;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The request format and limits of one kind of route. The outbox handles order and retries. */
interface RouteService {
  /**
   * An alert on its way to a route.
   *
   * @param before the route's record of the alert's condition, or null if that is not open there
   * @param others the other conditions that are open on the route in the same incident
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

  /** The alerts to send together, critical groups first. */
  default List<List<Envelope>> group(List<Envelope> waiting) {
    return Grouping.forPrograms(waiting, 1, this::incidentOf);
  }

  default List<Envelope> due(List<Envelope> waiting, Instant now) {
    return waiting;
  }

  /**
   * The request bodies, in order. Empty if there are too many entries for one call, or if a single
   * entry changes nothing at the service.
   */
  List<Object> bodies(List<Entry> entries, Instant now, ZoneId zone);

  /** Whether the service keeps an alert open until it is resolved, so a test must be resolved. */
  default boolean keepsOpen() {
    return true;
  }

  default boolean supportsAcknowledgements() {
    return false;
  }

  /** Whether the service lets an open condition expire unless it is resent regularly. */
  default boolean needsResending() {
    return false;
  }

  /** The least time between two calls. */
  default Duration gap() {
    return Duration.ZERO;
  }

  /** The most calls in one delivery. There is at most one delivery a minute. */
  default int callsPerDelivery() {
    return Integer.MAX_VALUE;
  }
}
