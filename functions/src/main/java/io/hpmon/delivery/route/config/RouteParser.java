package io.hpmon.delivery.route.config;

import io.hpmon.model.health.StoredRoute;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one entry of the routes secret. */
final class RouteParser {
  private static final List<String> COMMON =
      List.of("name", "to", "url", "allowHttp", "caCertificate", "match");

  private final EntryFields fields;
  private final @Nullable String name;
  private final @Nullable Route route;
  private StoredRoute.@Nullable Target target;

  RouteParser(@Nullable Object entry) {
    fields = new EntryFields(entry);
    name =
        fields.required(
            "name",
            "[^(\\p{C}][^\\p{C}]{0,99}",
            "1 to 100 characters, none of them invisible and the first not a bracket");
    route = read();
  }

  /** Null if the route has no valid name. */
  @Nullable String name() {
    return name;
  }

  /** It may be used only if there are no {@link #errors}. */
  @Nullable Route route() {
    return route;
  }

  /**
   * It is known if the service, the URL and the key can be read, even if other fields have errors.
   */
  StoredRoute.@Nullable Target target() {
    return target;
  }

  List<String> errors() {
    return fields.errors();
  }

  private @Nullable Route read() {
    String labels =
        Stream.of(Route.To.values()).map(Route.To::label).collect(Collectors.joining("|"));
    Route.To to =
        Route.To.ofLabel(
                fields.required("to", labels, "pagerduty, slack, teams, alertmanager or webhook"))
            .orElse(null);
    Stream<Route.To> possible = to == null ? Stream.of(Route.To.values()) : Stream.of(to);
    fields.rejectAllBut(
        Stream.concat(COMMON.stream(), possible.flatMap(RouteParser::ownFields))
            .distinct()
            .toList());
    if (to == null) {
      return null;
    }
    boolean pager = to == Route.To.PAGERDUTY;
    String key =
        pager
            ? fields.required("routingKey", "[!-~]{1,255}", "the integration key, without spaces")
            : null;
    String mention =
        fields.optional(
            "mention",
            "here|channel|[UWS][A-Z0-9]{2,30}",
            "here, channel, or the id of a user or user group, like U012AB3CD or S012AB3CD, without"
                + " @");
    Endpoint endpoint = EndpointParser.read(fields, to);
    RouteMatch match = MatchParser.read(fields, pager ? List.of("page") : List.of("page", "tell"));
    if (endpoint == null || (pager && key == null)) {
      return null;
    }
    target = Route.target(to, endpoint.url(), key);
    return name == null ? null : new Route(name, to, endpoint, key, mention, match);
  }

  private static Stream<String> ownFields(Route.To to) {
    return switch (to) {
      case PAGERDUTY -> Stream.of("routingKey");
      case SLACK -> Stream.of("mention");
      case TEAMS -> Stream.empty();
      case ALERTMANAGER, WEBHOOK -> Stream.of("authorization", "headers");
    };
  }
}
