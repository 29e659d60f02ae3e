package io.hpmon.rules.monitor;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.time.Duration;
import java.util.List;

/** Sending to a route has been failing for too long. */
record RouteFailed(Scope scope, RouteStatus status) implements Fact {
  static final Duration AFTER = Duration.ofMinutes(10);

  @Override
  public AlertType type() {
    return AlertType.MONITOR_ROUTE_FAILED;
  }

  @Override
  public AlertSubject subject() {
    return new AlertSubject(scope.id(), status.route(), List.of(status.id()));
  }

  @Override
  public void writeText(Draft draft) {
    draft
        .title("Alerts are not reaching " + routeInWords(status.route()))
        .say(
            "Sending has failed since "
                + draft.when(requireNonNull(status.failingSince()))
                + ", so people who rely on this route get no alerts. The alerts are kept, and are"
                + " sent in order when the route works again.")
        .quote("The error", status.error())
        .detail("route", status.route())
        .detail(Detail.FAILURE_REASON, status.error())
        .step(
            "Watch mail or chat for now. Check the service and its entry in the routes secret."
                + " hpmon doctor shows how many alerts are waiting.");
  }

  static String routeInWords(String route) {
    return route.equals(RouteStatus.ALL)
        ? "any route"
        : route.equals(RouteStatus.UNNAMED) ? "a route without a valid name" : "the route " + route;
  }
}
