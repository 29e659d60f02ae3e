package io.hpmon.delivery.route;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Outbox;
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

/** One delivery to all routes, under the claim: sorts, sends, notes how each fared, and tidies. */
final class RouteDelivery {
  private final Outbox outbox;
  private final RouteStore routeStore;
  private final RouteRelay.Setup setup;
  private final Routes routes;
  private final Set<Lane> filled;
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
    this.filled = filledLanes(outbox);
    this.drainer = drainer;
    this.deadline = deadline;
    this.names = routes.names(statuses.values());
  }

  Receipt run() {
    if (routes.unknown()) {
      return unusable(RouteStatus.ALL, filled.stream().toList());
    }
    boolean sorted = sort();
    Tasks tasks = setup.tasks();
    var started = new ArrayList<Supplier<Receipt>>();
    for (Route route : routes.valid()) {
      Deadline own =
          tasks.sideBySide() ? deadline : deadline.share(routes.valid().size() - started.size());
      started.add(tasks.start(() -> attempt(route, own)));
    }
    Receipt receipt = sorted ? Receipt.NOTHING : Receipt.UNKNOWN;
    for (Supplier<Receipt> turn : started) {
      receipt = receipt.plus(turn.get());
    }
    for (String name : names) {
      // A secret that cannot be read again fails nothing while its last copy is in use.
      if (!name.equals(RouteStatus.ALL)
          && statuses.containsKey(name)
          && routes.valid().stream().noneMatch(route -> route.name().equals(name))) {
        receipt = receipt.plus(unusable(name, List.of(Lane.route(name))));
      }
    }
    return sorted && dropRemoved() ? receipt : receipt.plus(Receipt.UNKNOWN);
  }

  /** Listed under the claim, since until then another run may have been sorting. */
  private static Set<Lane> filledLanes(Outbox outbox) {
    String routes = Lane.ROUTES.destination();
    var lanes = new LinkedHashSet<Lane>();
    Lane lane = outbox.nextLane(new Lane(routes, "")).orElse(null);
    while (lane != null && lane.destination().equals(routes)) {
      lanes.add(lane);
      lane = outbox.nextLane(lane).orElse(null);
    }
    return lanes;
  }

  private boolean sort() {
    var fanOut = new RouteFanOut(outbox, routeStore, routes);
    Deadline limit = deadline.share(2);
    List<String> among = names.stream().filter(name -> !name.equals(RouteStatus.ALL)).toList();
    // What waited for routes without a name is for those that have just got one.
    Lane unnamed = Lane.route(RouteStatus.UNNAMED);
    List<String> newcomers = among.stream().filter(name -> !statuses.containsKey(name)).toList();
    if (statuses.containsKey(RouteStatus.UNNAMED) && !newcomers.isEmpty()) {
      // And it stays for any that still has none.
      List<String> heirs =
          among.stream()
              .filter(name -> newcomers.contains(name) || name.equals(RouteStatus.UNNAMED))
              .toList();
      if (!fanOut.moveAll(unnamed, heirs, filled, limit)) {
        return false;
      }
    }
    // Before anything is put in its lane, so that its removal will be noticed.
    newcomers.forEach(
        name -> {
          statuses.put(name, RouteStatus.untried(name));
          routeStore.save(RouteStatus.untried(name));
        });
    return !filled.contains(Lane.ROUTES) || fanOut.moveAll(Lane.ROUTES, among, filled, limit);
  }

  /** A failure of the store costs the other routes nothing, and then fails the poll. */
  private Receipt attempt(Route route, Deadline own) {
    try {
      // A route without a status has yet to be given all that waited for it.
      return own.passed() || !statuses.containsKey(route.name())
          ? Receipt.UNKNOWN
          : turn(route, own);
    } catch (RuntimeException e) {
      ErrorLog.log("delivering to the route " + route.name(), e);
      return new Receipt(
          Map.of(), List.of("route " + route.name() + ": " + ErrorLog.reason(e)), null, false);
    }
  }

  private Receipt turn(Route route, Deadline own) {
    Time time = own.time();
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
    var destination = new RouteDestination(route, client, routeStore, setup.zone(), time);
    Receipt receipt =
        filled.contains(lane) ? drainer.drain(destination, lane, own) : Receipt.NOTHING;
    Optional<String> error =
        receipt.faults().stream()
            .filter(fault -> receipt.oldestUnsent() != null)
            .findFirst()
            .map(fault -> fault.substring(destination.id().length() + 2));
    Instant refreshed = null;
    // One alert that is refused must not let the others lapse.
    if (!client.limitReached()
        && (setup.refreshDue(route, status, time.now())
            || (route.service().needsResending() && status.failingSince() != null))) {
      Optional<String> unrefreshed = destination.refresh(own);
      refreshed = unrefreshed.isEmpty() ? time.now() : null;
      error = error.or(() -> unrefreshed);
    }
    error.ifPresent(
        why ->
            ErrorLog.log(
                "sending to the route " + route.name(), new IllegalArgumentException(why)));
    RouteStatus after =
        error.isPresent()
            ? status.failed(error.get(), time.now(), client.retryAt())
            : receipt.complete() ? status.working(refreshed) : status;
    if (!after.equals(status)) {
      routeStore.save(after);
    }
    return new Receipt(receipt.delivered(), List.of(), receipt.oldestUnsent(), receipt.complete());
  }

  private Receipt unusable(String name, List<Lane> lanes) {
    String why =
        routes
            .fault(name)
            .map(BadRoute::inWords)
            .orElse("no route has this name, and one has no valid name");
    routeStore.save(status(name).failed(why, deadline.time().now(), null));
    return backlog(lanes);
  }

  private Receipt backlog(List<Lane> lanes) {
    return new Receipt(
        Map.of(),
        List.of(),
        lanes.stream()
            .filter(filled::contains)
            .flatMap(lane -> outbox.waiting(lane, null, 1).stream())
            .map(envelope -> envelope.alert().time())
            .min(Comparator.naturalOrder())
            .orElse(null),
        true);
  }

  /** False if there was no time for all of it. */
  private boolean dropRemoved() {
    var fanOut = new RouteFanOut(outbox, routeStore, routes);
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
