package io.hpmon.delivery.route.service;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.destination.Grouping;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The request format and limits of one kind of route. The outbox handles order and retries. */
@Internal
public interface RouteService {
  static RouteService of(Route route) {
    return switch (route.to()) {
      case PAGERDUTY -> new PagerDuty(requireNonNull(route.routingKey()));
      case SLACK -> new Slack(route.mention());
      case TEAMS -> new Teams();
      case ALERTMANAGER -> new Alertmanager();
      case WEBHOOK -> new Webhook(route.name());
    };
  }

  /**
   * The service's ids of the incidents that stay open for ever if no resolution is sent. A chat has
   * no incidents, and Alertmanager ends an alert that is not sent again.
   */
  static List<String> lastingIncidents(Route.To to, OpenOnRoute open) {
    return switch (to) {
      case PAGERDUTY -> List.of(PagerDuty.dedupKey(open.alert()));
      case WEBHOOK -> Webhook.fingerprints(open);
      case SLACK, TEAMS, ALERTMANAGER -> List.of();
    };
  }

  /**
   * An alert on its way to a route.
   *
   * @param before the route's record of the alert's condition, or null if that is not open there
   * @param others the other conditions that are open on the route in the same incident
   */
  record Entry(Alert alert, @Nullable OpenOnRoute before, List<OpenOnRoute> others) {
    public Entry(Alert alert, @Nullable OpenOnRoute before) {
      this(alert, before, List.of());
    }

    /** What is open on the route with this alert, or what a resolution closes. */
    List<OpenOnRoute.Firing> firings() {
      return OpenOnRoute.after(before, alert).allFirings();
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

  /**
   * How long after a notice its resolution is sent, or empty if it gets none. With zero it goes at
   * the next poll, which gives a test page the time to ring.
   */
  default Optional<Duration> resolvesAfter(Alert notice) {
    return notice.finding().type() == AlertType.MONITOR_TEST
        ? Optional.of(Duration.ZERO)
        : Optional.empty();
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

  /** The most calls in one poll. There is at most one poll a minute. */
  default int callsPerPoll() {
    return Integer.MAX_VALUE;
  }

  /** Whether a call that was not accepted counts towards {@link #callsPerPoll}. */
  default boolean countsFailedCalls() {
    return true;
  }
}
