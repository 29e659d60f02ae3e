package io.hpmon.delivery.route;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.delivery.Lane;
import io.hpmon.delivery.OutboxLanes;
import io.hpmon.delivery.Receipt;
import io.hpmon.delivery.Relay;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.delivery.route.config.Routes;
import io.hpmon.delivery.route.service.RouteService;
import io.hpmon.model.health.BadRoute;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Time;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** One delivery to one route. It holds the claim of the route's lane, and no other. */
record RouteDelivery(
    RouteRelay.Parts parts,
    Routes routes,
    Relay.LaneDrainer drainer,
    AtomicInteger calls,
    Deadline deadline) {
  Receipt run(RoutePair listed, String sender) {
    if (deadline.passed()
        || !OutboxLanes.claim(parts.outbox(), listed.lane(), sender, deadline.time())) {
      return Receipt.UNKNOWN;
    }
    // Until the claim, another run may have sent to the route, or stored an edit of it.
    Receipt receipt =
        parts
            .routeStore()
            .status(listed.status().id())
            .map(status -> deliver(listed, status))
            .orElse(Receipt.NOTHING);
    parts.outbox().release(listed.lane(), sender);
    return receipt;
  }

  private Receipt deliver(RoutePair listed, RouteStatus stored) {
    RouteStatus status = stored;
    if (status.entryOrUnknown().departure() != null) {
      if (!parts.setup().deployed()) {
        return parts.backlog(List.of(listed.lane()));
      }
      if (status.removed() && parts.cleanup().waitsForAnotherRoute(status)) {
        return Receipt.NOTHING;
      }
      parts.cleanup().closeFormerTarget(status);
      if (status.removed()) {
        return parts.cleanup().delete(status, deadline) ? Receipt.NOTHING : Receipt.UNKNOWN;
      }
      status = status.with(status.entryOrUnknown().with(null));
      parts.routeStore().save(status);
    }
    RoutePair pair = listed.with(status);
    Optional<Route> route = pair.usable();
    if (route.isPresent()) {
      return send(route.get(), status);
    }
    // An edit that another run is about to store, or has just stored, is no failure.
    if (parts.setup().deployed() && (!pair.edited() || !routes.confirmed())) {
      parts
          .routeStore()
          .save(status.failed(whyUnusable(status), deadline.time().now(), status.notBefore()));
    }
    return parts.backlog(List.of(pair.lane()));
  }

  private String whyUnusable(RouteStatus status) {
    return routes
        .fault(status.route())
        .or(() -> routes.fault(RouteStatus.ALL))
        .map(BadRoute::inWords)
        .orElse("no route has this name, and one has no valid name");
  }

  private Receipt send(Route route, RouteStatus status) {
    Time time = deadline.time();
    RouteStore routeStore = parts.routeStore();
    Lane lane = Lane.route(status.id());
    Instant pause = status.notBefore();
    if (pause != null && time.now().isBefore(pause)) {
      routeStore.save(
          status.failed(
              requireNonNullElse(status.error(), "it asked for a pause"), time.now(), pause));
      return parts.backlog(List.of(lane));
    }
    var client = new RouteClient(route, parts.setup().http(), time, calls);
    var destination =
        new RouteDestination(route, status.id(), client, routeStore, parts.setup().zone(), time);
    Receipt receipt = drainer.drain(destination, lane, deadline);
    routeStore.put(destination.refused());
    Optional<String> error =
        receipt.faults().stream()
            .filter(fault -> receipt.oldestUnsent() != null)
            .findFirst()
            .map(fault -> fault.substring(destination.id().length() + 2));
    Instant refreshed = null;
    // Resend even after a refusal, so that one bad alert does not let the open ones expire.
    if (!client.limitReached()
        && (parts.setup().refreshDue(route, status, time.now())
            || (RouteService.of(route).needsResending() && status.failingSince() != null))) {
      Optional<String> refreshError = destination.refresh(deadline);
      refreshed = refreshError.isEmpty() ? time.now() : null;
      error = error.or(() -> refreshError);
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
}
