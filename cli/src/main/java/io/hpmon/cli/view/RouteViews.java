package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.delivery.route.Route;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Attention;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.Handling;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Routes, and where sample alerts would go. No key or URL is shown. */
@Internal
public final class RouteViews {
  /** {@code onCluster} is false for what hits no cluster or team. */
  private record Sample(
      String words, AlertType type, Severity severity, Attention attention, boolean onCluster) {}

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample(
              "A plan ends in 7 days",
              AlertType.RESERVATION_EXPIRING,
              Severity.WARNING,
              Attention.TELL,
              true),
          new Sample(
              "A plan ends in 1 hour",
              AlertType.RESERVATION_EXPIRING,
              Severity.CRITICAL,
              Attention.PAGE,
              true),
          new Sample("A plan is idle", AlertType.PLAN_IDLE, Severity.WARNING, Attention.TELL, true),
          new Sample(
              "A cluster fails", AlertType.CLUSTER_FAILED, Severity.CRITICAL, Attention.PAGE, true),
          new Sample(
              "A quota fails",
              AlertType.COMPUTE_QUOTA_FAILED,
              Severity.CRITICAL,
              Attention.PAGE,
              true),
          new Sample(
              "A quota changes",
              AlertType.COMPUTE_QUOTA_CHANGED,
              Severity.INFO,
              Attention.TELL,
              true),
          new Sample(
              "A node is repaired",
              AlertType.NODE_UNHEALTHY,
              Severity.INFO,
              Attention.DIGEST,
              true),
          new Sample(
              "The monitor is blind",
              AlertType.MONITOR_BLIND,
              Severity.CRITICAL,
              Attention.PAGE,
              false));

  /** What depends on where an alert happens, and not on what it is. */
  private static final List<String> PLACES =
      List.of("account", "region", "cluster", "team", "acceleratorType");

  private RouteViews() {}

  public static List<Table> of(List<Route> routes) {
    var listed =
        new OutputTable<>("Routes", "routes", Output.RouteRow.class, "Route", "To", "Takes");
    routes.forEach(
        route ->
            listed.add(
                new Output.RouteRow(
                    route.name(),
                    route.to().label(),
                    filter(route, List.copyOf(route.match().allowed().keySet()))),
                Map.of()));
    var samples =
        new OutputTable<>(
            "Where alerts would go, besides the topics",
            "samples",
            Output.SampleRow.class,
            "When",
            "Type",
            "Attention",
            "Routes");
    for (Sample sample : SAMPLES) {
      List<String> takers =
          routes.stream()
              .filter(route -> route.takes(alert(sample, route)))
              .map(
                  route ->
                      route.name()
                          + (filter(route, PLACES).isEmpty()
                              ? ""
                              : " (if " + filter(route, PLACES) + ")"))
              .toList();
      samples.add(
          new Output.SampleRow(
              sample.words(), sample.type().label(), sample.attention().label(), takers),
          Map.of());
    }
    return List.of(listed.table(), samples.table());
  }

  private static String filter(Route route, List<String> attributes) {
    return attributes.stream()
        .filter(route.match().allowed()::containsKey)
        .map(name -> name + " is " + String.join(" or ", values(route, name)))
        .collect(Collectors.joining(", "));
  }

  /** The sample, happening where the route looks. */
  private static Alert alert(Sample sample, Route route) {
    var scope =
        new Scope(
            values(route, "account").stream().findFirst().orElse(""),
            values(route, "region").stream().findFirst().orElse(""));
    Audience audience =
        sample.onCluster()
            ? new Audience(
                values(route, "acceleratorType"), values(route, "cluster"), values(route, "team"))
            : new Audience(List.of(), List.of(), List.of());
    var finding =
        new Finding(
            sample.type(),
            "",
            "",
            "",
            sample.severity(),
            sample.words(),
            "",
            List.of(),
            Map.of(),
            audience);
    return new Alert(
        "",
        scope,
        Instant.EPOCH,
        sample.severity() == Severity.INFO ? Alert.State.NOTICE : Alert.State.FIRING,
        false,
        finding,
        null,
        new Handling(sample.attention(), null, null, false));
  }

  private static List<String> values(Route route, String attribute) {
    return route.match().allowed().getOrDefault(attribute, List.of());
  }
}
