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

/**
 * The two routes of a history: the secret that configures them, and the failures of the services
 * that they post to.
 */
final class SimulatedRoutes {
  static final String PAGER = "oncall";
  static final String TEAM = "team";
  static final List<String> ROUTES = List.of(PAGER, TEAM);

  private record Filter(String attribute, String value) {}

  private static final List<Filter> FILTERS =
      List.of(
          new Filter("account", Harness.HOME.account()),
          new Filter("account", SimulatedAccounts.MEMBER.account()),
          new Filter("cluster", "prod"),
          new Filter("state", "firing"),
          new Filter("type", "compute-quota.*"));

  /** The HTTP statuses of a failed call. 0 stands for a timeout. */
  private static final List<Integer> STATUSES = List.of(0, 400, 403, 429, 500, 503);

  private final Simulation simulation;
  private final Random random;
  private final String teamsService;
  private final Filter filter;
  private final String validSecret;
  private final int permanentStatus;
  private String secret;

  SimulatedRoutes(Simulation simulation) {
    this.simulation = simulation;
    random = simulation.random;
    teamsService = pick(List.of("slack", "webhook", "alertmanager"));
    filter = pick(FILTERS);
    permanentStatus = pick(STATUSES);
    String pager = route(PAGER, "pagerduty");
    String team =
        route(
            TEAM,
            teamsService,
            "'match':{'" + filter.attribute() + "':['" + filter.value() + "']}");
    validSecret =
        "{'routes':[" + (random.nextBoolean() ? pager + "," + team : team + "," + pager) + "]}";
    secret = validSecret;
  }

  /** Whether the alert passes the {@code match} filter of the team's route. */
  boolean matches(Alert alert) {
    return Alert.attributes(List.of(alert)).getOrDefault(filter.attribute(), List.of()).stream()
        .anyMatch(value -> value.startsWith(filter.value().replace("*", "")));
  }

  boolean waitsForBursts(String route) {
    return route.equals(TEAM) && teamsService.equals("slack");
  }

  /**
   * An operator breaks one route, a route's name or the whole secret, or makes the secret valid
   * again.
   */
  void editSecret() {
    if (simulation.fails("typo")) {
      String name = "'name':'" + pick(ROUTES) + "'";
      secret =
          pick(
              List.of(
                  validSecret.replace(name, name + ",'ulr':''"),
                  validSecret.replace(name, "'name':''"),
                  "{'routes':"));
    } else if (random.nextBoolean()) {
      secret = validSecret;
    }
  }

  byte[] readSecret() throws RoutesSecret.Unread {
    if (simulation.fails("secret")) {
      throw new RoutesSecret.Unread("fault", random.nextBoolean());
    }
    return (simulation.faulty ? secret : validSecret).replace('\'', '"').getBytes(UTF_8);
  }

  /** The error that the route replies with, or empty if it accepts the call. */
  Optional<Http.Reply> refusal(String route) {
    boolean lasting = route.equals(simulation.refusingDestination);
    if (!lasting && !simulation.fails(route)) {
      return Optional.empty();
    }
    int status = lasting ? permanentStatus : pick(STATUSES);
    if (status == 0) {
      simulation.time.sleep(Duration.ofSeconds(10));
    }
    return Optional.of(
        new Http.Reply(status, "no", status == 429 ? pick(List.of("2", "90")) : null));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
