package io.hpmon.delivery.route;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Outbox;
import io.hpmon.delivery.OutboxLanes;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.delivery.route.service.OpenOnRoute;
import io.hpmon.delivery.route.service.RouteService;
import io.hpmon.model.Alert;
import io.hpmon.model.Severity;
import io.hpmon.model.alert.TimeLeft;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.health.StoredRoute;
import io.hpmon.model.health.StrandedIncidents;
import io.hpmon.support.Deadline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Clears up after a route that was removed, or was given another URL or key. */
@Internal
public record RouteCleanup(
    Outbox outbox, RouteStore routeStore, Consumer<StrandedIncidents> reporter) {
  private static final int PAGE_SIZE = 300;

  /**
   * For a stack that no longer has a routes secret. False if some route is left for a later call.
   */
  public boolean removeAll(String sender, Deadline deadline) {
    boolean done = true;
    for (RouteStatus status : routeStore.statuses()) {
      Lane lane = Lane.route(status.id());
      if (deadline.passed() || !OutboxLanes.claim(outbox, lane, sender, deadline.time())) {
        return false;
      }
      RouteStatus removed =
          status.with(status.entryOrUnknown().leavingItsTarget(deadline.time().now(), true));
      routeStore.save(removed);
      closeFormerTarget(removed);
      done &= delete(removed, deadline);
      outbox.release(lane, sender);
    }
    return done;
  }

  /**
   * Reports the incidents that are open at the target which the route has left, and forgets them.
   * It leaves out those that another route has open there too.
   */
  void closeFormerTarget(RouteStatus status) {
    StoredRoute.Departure departure = requireNonNull(status.entryOrUnknown().departure());
    List<OpenOnRoute> opened = routeStore.opened(status.id());
    var incidents = new ArrayList<>(incidents(departure.target(), opened));
    othersToFormerTarget(status)
        .flatMap(other -> incidents(departure.target(), routeStore.opened(other.id())).stream())
        .forEach(kept -> incidents.removeIf(incident -> Objects.equals(incident.id(), kept.id())));
    if (!incidents.isEmpty()) {
      reporter.accept(new StrandedIncidents(status.route(), status.id(), departure, incidents));
    }
    routeStore.track(
        status.id(), List.of(), opened.stream().map(open -> open.alert().key()).toList());
  }

  /** Deletes a removed route's backlog, and then its status. False if time ran out. */
  boolean delete(RouteStatus status, Deadline deadline) {
    while (!deadline.passed()) {
      List<Envelope> waiting = outbox.waiting(Lane.route(status.id()), null, PAGE_SIZE);
      if (waiting.isEmpty()) {
        routeStore.delete(status);
        return true;
      }
      outbox.markSent(waiting);
    }
    return false;
  }

  /**
   * Whether another route to the same target is about to be sent the open conditions, as after two
   * routes were merged. Only afterwards is it known which incidents that route will close.
   */
  boolean waitsForAnotherRoute(RouteStatus status) {
    return othersToFormerTarget(status)
        .filter(other -> other.failingSince() == null)
        .anyMatch(
            other ->
                outbox.waiting(Lane.route(other.id()), null, PAGE_SIZE).stream()
                    .anyMatch(CatchUp::made));
  }

  private Stream<RouteStatus> othersToFormerTarget(RouteStatus status) {
    StoredRoute.Target target = requireNonNull(status.entryOrUnknown().departure()).target();
    return routeStore.statuses().stream()
        .filter(
            other ->
                target != null
                    && target.equals(other.entryOrUnknown().target())
                    && other.entryOrUnknown().departure() == null);
  }

  private static List<StrandedIncidents.Incident> incidents(
      StoredRoute.@Nullable Target target, List<OpenOnRoute> opened) {
    Optional<Route.To> service =
        Optional.ofNullable(target).flatMap(known -> Route.To.ofLabel(known.service()));
    var byId = new LinkedHashMap<String, StrandedIncidents.Incident>();
    for (OpenOnRoute open :
        opened.stream().sorted(Comparator.comparing(OpenOnRoute::since)).toList()) {
      Alert alert = open.alert();
      // The second release did not store the service. Whatever paged may then be an incident.
      List<String> ids =
          service
              .map(to -> RouteService.lastingIncidents(to, open))
              .orElse(alert.severity() == Severity.CRITICAL ? List.of(alert.key()) : List.of());
      for (String id : ids) {
        byId.putIfAbsent(
            id,
            new StrandedIncidents.Incident(
                service.isEmpty() ? null : id, alert.key(), title(alert), open.since()));
      }
    }
    return List.copyOf(byId.values());
  }

  /** A countdown's time left would be out of date. */
  private static String title(Alert alert) {
    TimeLeft left = alert.handling() == null ? null : alert.handling().timeLeft();
    return left == null
        ? alert.finding().title()
        : left.restate(alert.finding().title(), left.moment());
  }
}
