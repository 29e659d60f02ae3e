package io.hpmon.delivery.route;

import io.hpmon.delivery.Lane;
import io.hpmon.delivery.OutboxLanes;
import io.hpmon.delivery.route.config.Routes;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.support.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides what each route gets: it stores the edits of the secret, and moves each alert from the
 * shared lane to the lanes of the routes that may want it. It runs while the shared lane is
 * claimed, and calls no route, so that claim is short.
 */
final class RouteStage {
  /**
   * Reading the open conditions may delay the routes' alerts by this much. The next poll reads the
   * rest.
   */
  private static final Duration CATCH_UP_LIMIT = Duration.ofSeconds(10);

  /**
   * What there is to deliver afterwards.
   *
   * @param complete false if time ran out, so that some alerts are still in the shared lane
   */
  record Result(Routes routes, List<RoutePair> pairs, Set<Lane> nonEmptyLanes, boolean complete) {}

  private final RouteRelay.Parts parts;
  private final RouteStore routeStore;
  private final RouteFanOut fanOut;
  private final CatchUp catchUp;
  private final String sender;
  private final Deadline deadline;

  RouteStage(RouteRelay.Parts parts, String sender, Deadline deadline) {
    this.parts = parts;
    this.routeStore = parts.routeStore();
    this.fanOut = new RouteFanOut(parts.outbox(), routeStore, parts.setup().zone(), deadline);
    this.catchUp = new CatchUp(routeStore, parts.setup(), deadline.within(CATCH_UP_LIMIT));
    this.sender = sender;
    this.deadline = deadline;
  }

  Result run(RoutesSecret secret) {
    List<RouteStatus> statuses = routeStore.statuses();
    Routes routes = secret.last();
    // Another function may have stored a newer secret than this one's copy. Only a read that is
    // made under the claim shows that the difference is an edit.
    if (routes.confirmed()
        && RoutePair.all(routes, statuses).stream().anyMatch(RoutePair::edited)) {
      routes = secret.readAgain();
    }
    var pairs = new ArrayList<>(RoutePair.all(routes, statuses));
    boolean complete = !routes.unknown() && addNewRoutes(pairs);
    if (complete) {
      for (int index = 0; index < pairs.size(); index++) {
        RoutePair pair = pairs.get(index);
        pairs.set(index, pair.needsTheStage() && mayEdit(pair, routes) ? edit(pair) : pair);
      }
      complete =
          fanOut.moveAll(Lane.ROUTES, pairs.stream().filter(RouteStage::getsAlerts).toList());
    } else if (routes.unknown() && parts.setup().deployed()) {
      recordThatNoRouteIsKnown(routes, statuses);
    }
    return new Result(
        routes,
        pairs,
        OutboxLanes.nonEmpty(parts.outbox(), Lane.ROUTES.destination()).collect(Collectors.toSet()),
        complete);
  }

  /** A local run may have another secret than the stack, so it only adds routes. */
  private boolean mayEdit(RoutePair pair, Routes routes) {
    return parts.setup().deployed() ? routes.confirmed() || pair.removed() : pair.onlyAdded();
  }

  private static boolean getsAlerts(RoutePair pair) {
    return !pair.status().removed() && !pair.status().route().equals(RouteStatus.ALL);
  }

  /**
   * Stores each new route before its lane is filled, so that its removal can be noticed. False if
   * time ran out.
   */
  private boolean addNewRoutes(List<RoutePair> pairs) {
    Optional<RoutePair> unnamed =
        pairs.stream()
            .filter(pair -> isUnnamed(pair) && !pair.isNew() && !pair.status().removed())
            .findFirst();
    pairs.stream().filter(RoutePair::isNew).forEach(pair -> routeStore.save(pair.status()));
    pairs.replaceAll(pair -> pair.isNew() ? pair.with(pair.status()) : pair);
    // Alerts that waited for routes without a valid name go to the routes whose names are new. They
    // also stay in their lane, in case some route still has none.
    List<RoutePair> added =
        pairs.stream().filter(pair -> pair.onlyAdded() && !isUnnamed(pair)).toList();
    return unnamed.isEmpty()
        || added.isEmpty()
        || !parts.setup().deployed()
        || fanOut.moveAll(
            unnamed.get().lane(), Stream.concat(added.stream(), unnamed.stream()).toList());
  }

  private static boolean isUnnamed(RoutePair pair) {
    return pair.status().route().equals(RouteStatus.UNNAMED);
  }

  /** While another run is sending to the route, its edit waits for the next poll. */
  private RoutePair edit(RoutePair listed) {
    if (deadline.passed()
        || !OutboxLanes.claim(parts.outbox(), listed.lane(), sender, deadline.time())) {
      return listed;
    }
    RoutePair pair = routeStore.status(listed.status().id()).map(listed::with).orElse(listed);
    pair = pair.with(pair.updated(deadline.time().now()));
    if (pair.catchUpAfter().isPresent()) {
      pair = pair.with(catchUp.queue(pair));
    }
    routeStore.save(pair.status());
    parts.outbox().release(listed.lane(), sender);
    return pair;
  }

  private void recordThatNoRouteIsKnown(Routes routes, List<RouteStatus> statuses) {
    RouteStatus all =
        statuses.stream()
            .filter(status -> status.id().equals(RouteStatus.ALL) && !status.removed())
            .findFirst()
            .orElse(RouteStatus.untried(RouteStatus.ALL, RouteStatus.ALL));
    routeStore.save(
        all.failed(
            routes.fault(RouteStatus.ALL).orElseThrow().inWords(), deadline.time().now(), null));
  }
}
