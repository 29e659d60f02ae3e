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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Clears up after a route that was removed, or was given another URL or key. */
@Internal
public record RouteCleanup(
    Outbox outbox, RouteStore routeStore, Consumer<StrandedIncidents> reporter) {
  private static final int DELETED_AT_ONCE = 300;
  private static final int MOST_WAITING_READ = 1000;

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
          status.with(
              status.route(),
              status.entryOrUnknown().leavingItsTarget(deadline.time().now(), true));
      routeStore.save(removed);
      closeFormerTarget(removed);
      done &= delete(removed, deadline);
      outbox.release(lane, sender);
    }
    return done;
  }

  /**
   * Reports the incidents that are open at the target which the route has left, and forgets them.
   */
  void closeFormerTarget(RouteStatus status) {
    StoredRoute.Departure departure = requireNonNull(status.entryOrUnknown().departure());
    List<OpenOnRoute> opened = routeStore.opened(status.id());
    var incidents = new ArrayList<>(incidents(departure.target(), opened));
    if (!incidents.isEmpty()) {
      Set<String> kept = keptByOtherRoutes(status.id(), departure.target());
      incidents.removeIf(incident -> kept.contains(incident.id()));
    }
    if (!incidents.isEmpty()) {
      reporter.accept(new StrandedIncidents(status.route(), status.id(), departure, incidents));
    }
    routeStore.track(
        status.id(), List.of(), opened.stream().map(open -> open.alert().key()).toList());
  }

  /** Deletes a removed route's backlog, and then its status. False if time ran out. */
  boolean delete(RouteStatus status, Deadline deadline) {
    while (!deadline.passed()) {
      List<Envelope> waiting = outbox.waiting(Lane.route(status.id()), null, DELETED_AT_ONCE);
      if (waiting.isEmpty()) {
        routeStore.delete(status);
        return true;
      }
      outbox.markSent(waiting);
    }
    return false;
  }

  /**
   * The ids of the incidents that another route to the same target will close, as after two routes
   * were merged.
   */
  private Set<String> keptByOtherRoutes(String routeId, StoredRoute.@Nullable Target target) {
    var kept = new HashSet<String>();
    for (RouteStatus other : routeStore.statuses()) {
      StoredRoute entry = other.entryOrUnknown();
      if (target != null
          && target.equals(entry.target())
          && entry.departure() == null
          && !other.id().equals(routeId)) {
        // The lane is read first, because an alert is recorded as open before it leaves the lane.
        var open = new ArrayList<OpenOnRoute>();
        outbox.waiting(Lane.route(other.id()), null, MOST_WAITING_READ).stream()
            .filter(CatchUp::made)
            .forEach(envelope -> open.add(OpenOnRoute.after(null, envelope.alert())));
        open.addAll(routeStore.opened(other.id()));
        incidents(target, open).forEach(incident -> kept.add(requireNonNull(incident.id())));
      }
    }
    return kept;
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
