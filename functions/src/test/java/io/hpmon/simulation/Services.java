package io.hpmon.simulation;

import static io.hpmon.testing.FakeRoutes.route;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.delivery.route.Http;
import io.hpmon.delivery.route.RoutesSecret;
import io.hpmon.model.Alert;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** A history's two routes: the secret that names them, and how their services fail. */
final class Services {
  static final String PAGER = "oncall";
  static final String TEAM = "team";
  static final List<String> ROUTES = List.of(PAGER, TEAM);

  private record Filter(String attribute, String value) {}

  private static final List<Filter> FILTERS =
      List.of(
          new Filter("account", Harness.HOME.account()),
          new Filter("account", Truth.MEMBER.account()),
          new Filter("cluster", "prod"),
          new Filter("state", "firing"),
          new Filter("type", "compute-quota.*"));

  /** 0 is no answer. */
  private static final List<Integer> STATUSES = List.of(0, 400, 403, 429, 500, 503);

  private final Simulation world;
  private final Random random;
  private final String teamsService;
  private final Filter filter;
  private final String valid;
  private final int lastingStatus;
  private String secret;

  Services(Simulation world) {
    this.world = world;
    random = world.random;
    teamsService = any(List.of("slack", "webhook", "alertmanager"));
    filter = any(FILTERS);
    lastingStatus = any(STATUSES);
    String pager = route(PAGER, "pagerduty");
    String team =
        route(
            TEAM,
            teamsService,
            "'match':{'" + filter.attribute() + "':['" + filter.value() + "']}");
    valid = "{'routes':[" + (random.nextBoolean() ? pager + "," + team : team + "," + pager) + "]}";
    secret = valid;
  }

  /** Whether the team's route takes the alert for its own sake. */
  boolean matches(Alert alert) {
    return Alert.attributes(List.of(alert)).getOrDefault(filter.attribute(), List.of()).stream()
        .anyMatch(value -> value.startsWith(filter.value().replace("*", "")));
  }

  boolean waitsForBursts(String route) {
    return route.equals(TEAM) && teamsService.equals("slack");
  }

  /** Someone spoils a route, a route's name or the whole secret, or mends it. */
  void edit() {
    if (world.fails("typo")) {
      String name = "'name':'" + any(ROUTES) + "'";
      secret =
          any(
              List.of(
                  valid.replace(name, name + ",'ulr':''"),
                  valid.replace(name, "'name':''"),
                  "{'routes':"));
    } else if (random.nextBoolean()) {
      secret = valid;
    }
  }

  byte[] read() throws RoutesSecret.Unread {
    if (world.fails("secret")) {
      throw new RoutesSecret.Unread("fault", random.nextBoolean());
    }
    return (world.faulty ? secret : valid).replace('\'', '"').getBytes(UTF_8);
  }

  /** Empty if the route takes the call. */
  Optional<Http.Reply> refusal(String route) {
    boolean lasting = route.equals(world.refusing);
    if (!lasting && !world.fails(route)) {
      return Optional.empty();
    }
    int status = lasting ? lastingStatus : any(STATUSES);
    if (status == 0) {
      world.time.sleep(Duration.ofSeconds(10));
    }
    return Optional.of(
        new Http.Reply(status, "no", status == 429 ? any(List.of("2", "90")) : null));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
