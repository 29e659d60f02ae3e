package io.hpmon.delivery.route;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Outbox;
import io.hpmon.delivery.OutboxLanes;
import io.hpmon.delivery.Receipt;
import io.hpmon.delivery.Relay;
import io.hpmon.model.health.BadRoute;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One delivery to all routes, made while {@link Lane#ROUTES} is claimed. It copies alerts to each
 * route's lane, sends them, stores each route's status, and deletes the data of removed routes.
 */
final class RouteDelivery {
  private final Outbox outbox;
  private final RouteStore routeStore;
  private final RouteRelay.Setup setup;
  private final Routes routes;
  private final Set<Lane> nonEmptyLanes;
  private final RouteFanOut fanOut;
  private final Relay.LaneDrainer drainer;
  private final Deadline deadline;
  private final Map<String, RouteStatus> statuses;
  private final List<String> names;

  RouteDelivery(
      Outbox outbox,
      RouteStore routeStore,
      RouteRelay.Setup setup,
      Routes routes,
      Relay.LaneDrainer drainer,
      Deadline deadline) {
    this.outbox = outbox;
    this.routeStore = routeStore;
    this.setup = setup;
    this.routes = routes;
    this.statuses = RouteStatus.byName(routeStore.statuses());
    // The lanes are listed under the claim, because another run may have filled some until then.
    this.nonEmptyLanes =
        new LinkedHashSet<>(OutboxLanes.nonEmpty(outbox, Lane.ROUTES.destination()).toList());
    this.fanOut =
        new RouteFanOut(outbox, routeStore, setup.deployed() ? routes.valid() : List.of());
    this.drainer = drainer;
    this.deadline = deadline;
    // A local run takes no route for removed, so each keeps its backlog and gets its copies.
    this.names =
        setup.deployed()
            ? routes.names(statuses.values())
            : Stream.concat(routes.names(statuses.values()).stream(), statuses.keySet().stream())
                .distinct()
                .toList();
  }

  Receipt run() {
    if (routes.unknown()) {
      List<Lane> lanes = List.copyOf(nonEmptyLanes);
      return setup.deployed() ? recordUnusable(RouteStatus.ALL, lanes) : backlog(lanes);
    }
    boolean distributed = distribute();
    Tasks tasks = setup.tasks();
    var started = new ArrayList<Supplier<Receipt>>();
    for (Route route : routes.valid()) {
      Deadline share =
          tasks.sideBySide() ? deadline : deadline.share(routes.valid().size() - started.size());
      started.add(tasks.start(() -> attempt(route, share)));
    }
    Receipt receipt = distributed ? Receipt.NOTHING : Receipt.UNKNOWN;
    for (Supplier<Receipt> job : started) {
      receipt = receipt.plus(job.get());
    }
    for (String name : names) {
      // An unreadable secret is no failure of a route while the last good copy is in use.
      if (setup.deployed()
          && !name.equals(RouteStatus.ALL)
          && statuses.containsKey(name)
          && routes.valid().stream().noneMatch(route -> route.name().equals(name))) {
        receipt = receipt.plus(recordUnusable(name, List.of(Lane.route(name))));
      }
    }
    return distributed && (!setup.deployed() || dropRemoved())
        ? receipt
        : receipt.plus(Receipt.UNKNOWN);
  }

  private boolean distribute() {
    Deadline limit = deadline.share(2);
    List<String> targets = names.stream().filter(name -> !name.equals(RouteStatus.ALL)).toList();
    // Alerts that waited for routes without a valid name go to the routes whose names are new.
    Lane unnamed = Lane.route(RouteStatus.UNNAMED);
    List<String> newRoutes = targets.stream().filter(name -> !statuses.containsKey(name)).toList();
    if (setup.deployed() && statuses.containsKey(RouteStatus.UNNAMED) && !newRoutes.isEmpty()) {
      // The alerts also stay in their lane if some route still has no valid name.
      List<String> recipients =
          targets.stream()
              .filter(name -> newRoutes.contains(name) || name.equals(RouteStatus.UNNAMED))
              .toList();
      if (!fanOut.moveAll(unnamed, recipients, nonEmptyLanes, limit)) {
        return false;
      }
    }
    // Save the status before the lane is filled. The status is how a removed route is noticed.
    for (String name : newRoutes) {
      statuses.put(name, RouteStatus.untried(name));
      routeStore.save(RouteStatus.untried(name));
    }
    return !nonEmptyLanes.contains(Lane.ROUTES)
        || fanOut.moveAll(Lane.ROUTES, targets, nonEmptyLanes, limit);
  }

  /** A failure of the store does not stop the other routes. It fails the poll afterwards. */
  private Receipt attempt(Route route, Deadline share) {
    try {
      // A route without a status has not yet been given all the alerts that waited for it.
      return share.passed() || !statuses.containsKey(route.name())
          ? Receipt.UNKNOWN
          : send(route, share);
    } catch (RuntimeException e) {
      ErrorLog.log("delivering to the route " + route.name(), e);
      return new Receipt(
          Map.of(), List.of("route " + route.name() + ": " + ErrorLog.reason(e)), null, false);
    }
  }

  private Receipt send(Route route, Deadline share) {
    Time time = share.time();
    RouteStatus status = status(route.name());
    Lane lane = Lane.route(route.name());
    Instant pause = status.notBefore();
    if (pause != null && time.now().isBefore(pause)) {
      routeStore.save(
          status.failed(
              requireNonNullElse(status.error(), "it asked for a pause"), time.now(), pause));
      return backlog(List.of(lane));
    }
    var client = new RouteClient(route, setup.http(), time);
    var destination = new RouteDestination(route, client, routeStore, setup, time);
    Receipt receipt =
        nonEmptyLanes.contains(lane) ? drainer.drain(destination, lane, share) : Receipt.NOTHING;
    Optional<String> error =
        receipt.faults().stream()
            .filter(fault -> receipt.oldestUnsent() != null)
            .findFirst()
            .map(fault -> fault.substring(destination.id().length() + 2));
    Instant refreshed = null;
    // Resend even after a refusal, so that one bad alert does not let the open ones expire.
    if (!client.limitReached()
        && (setup.refreshDue(route, status, time.now())
            || (route.service().needsResending() && status.failingSince() != null))) {
      Optional<String> refreshError = destination.refresh(share);
      refreshed = refreshError.isEmpty() ? time.now() : null;
      error = error.or(() -> refreshError);
    }
    if (error.isPresent()) {
      ErrorLog.log(
          "sending to the route " + route.name(), new IllegalArgumentException(error.get()));
    }
    RouteStatus after =
        error.isPresent()
            ? status.failed(error.get(), time.now(), client.retryAt())
            : receipt.complete() ? status.working(refreshed) : status;
    if (!after.equals(status)) {
      routeStore.save(after);
    }
    return new Receipt(receipt.delivered(), List.of(), receipt.oldestUnsent(), receipt.complete());
  }

  private Receipt recordUnusable(String name, List<Lane> lanes) {
    String nameless = "no route has this name, and one has no valid name";
    String why = routes.fault(name).map(BadRoute::inWords).orElse(nameless);
    routeStore.save(status(name).failed(why, deadline.time().now(), null));
    return backlog(lanes);
  }

  private Receipt backlog(List<Lane> lanes) {
    Optional<Instant> oldest =
        lanes.stream()
            .filter(nonEmptyLanes::contains)
            .flatMap(lane -> outbox.waiting(lane, null, 1).stream())
            .map(envelope -> envelope.alert().time())
            .min(Comparator.naturalOrder());
    return new Receipt(Map.of(), List.of(), oldest.orElse(null), true);
  }

  /** Deletes the lanes and statuses of removed routes. Returns false if time ran out. */
  private boolean dropRemoved() {
    for (String name : statuses.keySet()) {
      if (!names.contains(name) || name.equals(RouteStatus.ALL)) {
        if (!fanOut.moveAll(Lane.route(name), List.of(), new HashSet<>(), deadline)) {
          return false;
        }
        routeStore.forget(name);
      }
    }
    return true;
  }

  private RouteStatus status(String name) {
    return statuses.getOrDefault(name, RouteStatus.untried(name));
  }
}
