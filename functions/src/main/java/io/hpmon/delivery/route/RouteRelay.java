package io.hpmon.delivery.route;

import io.hpmon.Internal;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.LaneClaims;
import io.hpmon.delivery.Outbox;
import io.hpmon.delivery.Receipt;
import io.hpmon.delivery.Relay;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.health.StackStatus;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sorts alerts among the routes, and gives each route its turn. A route that fails does not fail
 * the poll: {@code monitor.route-failed} tells of it.
 */
@Internal
public final class RouteRelay implements Relay {
  /** Where and how the routes are sent to. */
  public record Setup(Http http, ZoneId zone, Duration pollInterval, Tasks tasks) {
    boolean refreshDue(Route route, RouteStatus status, Instant now) {
      Instant last = status.refreshedAt();
      return route.service().needsResending()
          && (last == null
              || last.isAfter(now)
              || !now.plus(pollInterval).isBefore(last.plus(REFRESH_WITHIN)));
    }
  }

  /** With the wait for a poll, under five minutes. */
  private static final Duration REFRESH_WITHIN = Duration.ofSeconds(270);

  private final Outbox outbox;
  private final RouteStore routeStore;
  private final RoutesSecret secret;
  private final Setup setup;

  /** As this invocation's poll read them. */
  private volatile @Nullable List<RouteStatus> seen;

  public RouteRelay(Outbox outbox, RouteStore routeStore, RoutesSecret secret, Setup setup) {
    this.outbox = outbox;
    this.routeStore = routeStore;
    this.secret = secret;
    this.setup = setup;
  }

  /** Adds what is wrong with the routes, for the poll that comes before a delivery. */
  public StackStatus describe(StackStatus stack) {
    Routes routes = secret.refreshed();
    List<RouteStatus> statuses = routeStore.statuses();
    seen = statuses;
    List<String> names = routes.names(statuses);
    return stack.withRoutes(
        routes.bad(), statuses.stream().filter(status -> names.contains(status.route())).toList());
  }

  @Override
  public Receipt deliver(
      List<Lane> waiting, LaneDrainer drainer, String sender, Deadline deadline) {
    Routes routes = secret.last();
    Instant now = deadline.time().now();
    List<RouteStatus> known = seen;
    if (waiting.isEmpty() && known != null && idle(routes, known, now)) {
      return Receipt.NOTHING;
    }
    // One claim for all, so that no route's turn sees half of what another run is sorting.
    if (!LaneClaims.take(outbox, Lane.ROUTES, sender, deadline.time())) {
      return Receipt.UNKNOWN;
    }
    Receipt receipt = new RouteDelivery(outbox, routeStore, setup, routes, drainer, deadline).run();
    outbox.release(Lane.ROUTES, sender);
    return receipt;
  }

  private boolean idle(Routes routes, List<RouteStatus> statuses, Instant now) {
    Map<String, RouteStatus> byName = RouteStatus.byName(statuses);
    return routes.bad().isEmpty()
        && byName.size() == routes.valid().size()
        && routes.valid().stream()
            .allMatch(
                route ->
                    byName.get(route.name()) != null
                        && byName.get(route.name()).failingSince() == null
                        && !setup.refreshDue(route, byName.get(route.name()), now));
  }
}
