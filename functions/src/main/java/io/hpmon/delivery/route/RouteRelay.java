package io.hpmon.delivery.route;

import io.hpmon.Internal;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Outbox;
import io.hpmon.delivery.OutboxLanes;
import io.hpmon.delivery.Receipt;
import io.hpmon.delivery.Relay;
import io.hpmon.model.Alert;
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
 * Copies alerts to the routes that match them, and sends them. A route that fails does not fail the
 * poll: {@code monitor.route-failed} reports it.
 */
@Internal
public final class RouteRelay implements Relay {
  /**
   * What sending to the routes needs.
   *
   * @param deployed false under {@code sam local}, whose secret may lack some of the stack's routes
   */
  public record Setup(
      Http http, ZoneId zone, Duration pollInterval, Tasks tasks, boolean deployed) {
    public Setup(Http http, ZoneId zone, Duration pollInterval, Tasks tasks) {
      this(http, zone, pollInterval, tasks, true);
    }

    boolean refreshDue(Route route, RouteStatus status, Instant now) {
      Instant last = status.refreshedAt();
      return route.service().needsResending()
          && (last == null
              || last.isAfter(now)
              || !now.plus(pollInterval).isBefore(last.plus(REFRESH_WITHIN)));
    }
  }

  /** Open conditions are resent this often: under five minutes, even if a poll is a little late. */
  private static final Duration REFRESH_WITHIN = Duration.ofSeconds(270);

  private final Outbox outbox;
  private final RouteStore routeStore;
  private final RoutesSecret secret;
  private final Setup setup;

  /** The route statuses that this invocation's poll read. */
  private volatile @Nullable List<RouteStatus> polledStatuses;

  public RouteRelay(Outbox outbox, RouteStore routeStore, RoutesSecret secret, Setup setup) {
    this.outbox = outbox;
    this.routeStore = routeStore;
    this.secret = secret;
    this.setup = setup;
  }

  /** Adds the routes' errors and statuses to {@code stack}. The poll calls it before delivering. */
  public StackStatus describe(StackStatus stack) {
    Routes routes = secret.refreshed();
    List<RouteStatus> statuses = routeStore.statuses();
    polledStatuses = statuses;
    List<String> names = routes.names(statuses);
    return stack.withRoutes(
        routes.bad(), statuses.stream().filter(status -> names.contains(status.route())).toList());
  }

  /**
   * Goes by the routes that this invocation delivers with. A route that is invalid may take
   * anything.
   */
  public boolean anyTakes(Alert notice) {
    Routes routes = secret.last();
    return !routes.bad().isEmpty()
        || routes.valid().stream().anyMatch(route -> route.takes(notice));
  }

  @Override
  public Receipt deliver(
      List<Lane> waiting, LaneDrainer drainer, String sender, Deadline deadline) {
    Routes routes = secret.last();
    Instant now = deadline.time().now();
    List<RouteStatus> statuses = polledStatuses;
    if (waiting.isEmpty() && statuses != null && idle(routes, statuses, now)) {
      return Receipt.NOTHING;
    }
    // One claim covers all routes, so that none is sent to while another run is filling its lane.
    if (!OutboxLanes.claim(outbox, Lane.ROUTES, sender, deadline.time())) {
      return Receipt.UNKNOWN;
    }
    Receipt receipt = new RouteDelivery(outbox, routeStore, setup, routes, drainer, deadline).run();
    outbox.release(Lane.ROUTES, sender);
    return receipt;
  }

  private boolean idle(Routes routes, List<RouteStatus> statuses, Instant now) {
    Map<String, RouteStatus> byName = RouteStatus.byName(statuses);
    for (Route route : routes.valid()) {
      RouteStatus status = byName.get(route.name());
      if (status == null || status.failingSince() != null || setup.refreshDue(route, status, now)) {
        return false;
      }
    }
    return routes.bad().isEmpty() && byName.size() == routes.valid().size();
  }
}
