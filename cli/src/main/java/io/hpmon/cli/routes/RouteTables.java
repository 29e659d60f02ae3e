package io.hpmon.cli.routes;

import static io.hpmon.model.Severity.CRITICAL;
import static io.hpmon.model.Severity.INFO;
import static io.hpmon.model.Severity.WARNING;
import static io.hpmon.model.triage.Attention.DIGEST;
import static io.hpmon.model.triage.Attention.PAGE;
import static io.hpmon.model.triage.Attention.TELL;

import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.Handling;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Routes, and where sample alerts would go. No key or URL is shown. */
final class RouteTables {
  private record Sample(
      String description, AlertType type, Attention attention, Severity severity) {}

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("A plan ends in 7 days", AlertType.RESERVATION_EXPIRING, TELL, WARNING),
          new Sample("A plan ends in 1 hour", AlertType.RESERVATION_EXPIRING, PAGE, CRITICAL),
          new Sample("A plan is idle", AlertType.PLAN_IDLE, TELL, WARNING),
          new Sample("A cluster fails", AlertType.CLUSTER_FAILED, PAGE, CRITICAL),
          new Sample("A quota fails", AlertType.COMPUTE_QUOTA_FAILED, PAGE, CRITICAL),
          new Sample("A quota changes", AlertType.COMPUTE_QUOTA_CHANGED, TELL, INFO),
          new Sample("A node is repaired", AlertType.NODE_UNHEALTHY, DIGEST, INFO),
          new Sample("The monitor cannot read", AlertType.MONITOR_BLIND, PAGE, CRITICAL));

  /** The attributes of a match that depend on where an alert happens. */
  private static final List<String> LOCATION_ATTRIBUTES =
      List.of("account", "region", "cluster", "team", "acceleratorType");

  private RouteTables() {}

  static List<Table> of(List<Route> routes) {
    return List.of(
        new TableBuilder<Route>("Routes", "routes")
            .column("Route", "route", Route::name)
            .column("To", "to", route -> route.to().label())
            .column(
                "Gets", "takes", route -> describeMatch(route, route.match().allowed().keySet()))
            .build(routes),
        new TableBuilder<Sample>("Where alerts would go, in addition to the SNS topics", "samples")
            .column("When", "when", Sample::description)
            .column("Type", "type", sample -> sample.type().label())
            .column("Attention", "attention", sample -> sample.attention().label())
            .column("Routes", "routes", sample -> routesTaking(sample, routes))
            .build(SAMPLES));
  }

  private static List<String> routesTaking(Sample sample, List<Route> routes) {
    return routes.stream()
        .filter(route -> route.takes(alert(sample, route)))
        .map(
            route -> {
              String location = describeMatch(route, LOCATION_ATTRIBUTES);
              return route.name() + (location.isEmpty() ? "" : " (if " + location + ")");
            })
        .toList();
  }

  private static String describeMatch(Route route, Collection<String> attributes) {
    return attributes.stream()
        .filter(route.match().allowed()::containsKey)
        .map(name -> name + " is " + String.join(" or ", route.match().values(name)))
        .collect(Collectors.joining(", "));
  }

  /** Makes the sample an alert in an account, Region, cluster and team that the route matches. */
  private static Alert alert(Sample sample, Route route) {
    var scope =
        new Scope(
            route.match().values("account").stream().findFirst().orElse(""),
            route.match().values("region").stream().findFirst().orElse(""));
    // An alert about the monitor itself concerns no cluster or team.
    Audience audience =
        sample.type() == AlertType.MONITOR_BLIND
            ? Audience.NONE
            : new Audience(
                route.match().values("acceleratorType"),
                route.match().values("cluster"),
                route.match().values("team"));
    var finding =
        new Finding(
            sample.type(),
            "",
            "",
            "",
            sample.severity(),
            sample.description(),
            "",
            List.of(),
            Map.of(),
            audience);
    return new Alert(
        "",
        scope,
        Instant.EPOCH,
        sample.severity() == INFO ? Alert.State.NOTICE : Alert.State.FIRING,
        false,
        finding,
        null,
        new Handling(sample.attention(), null, null, false, null),
        null);
  }
}
