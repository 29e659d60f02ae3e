package io.hpmon.simulation;

import static io.hpmon.testing.FakeRoutes.route;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.delivery.route.Http;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.delivery.route.config.Routes;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.health.StoredRoute;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The routes of a history: the secret that configures them, and the failures of the services that
 * they post to. Two routes are there from the start, and may be renamed. A third may also be added,
 * removed or pointed elsewhere. Each is known by the path of its URL.
 */
final class SimulatedRoutes {
  static final String PAGER = "oncall";
  static final String TEAM = "team";
  static final List<String> ROUTES = List.of(PAGER, TEAM);

  /** The third route's paths begin with this. */
  static final String EDITED = "edited";

  private record Filter(String attribute, String value) {}

  private static final List<Filter> FILTERS =
      List.of(
          new Filter("account", Harness.HOME.account()),
          new Filter("account", SimulatedAccounts.MEMBER.account()),
          new Filter("cluster", "prod"),
          new Filter("state", "firing"),
          new Filter("type", "compute-quota.*"),
          new Filter("type", "reservation.*"));

  /** The HTTP statuses of a failed call. 0 stands for a timeout. */
  private static final List<Integer> STATUSES = List.of(0, 400, 403, 429, 500, 503);

  final String serviceOfTeam;
  final String editedService;

  /** The third route's path, or null while the secret does not have it. */
  String editedTarget;

  private final Simulation simulation;
  private final Random random;
  private final Filter filter;
  private final int permanentStatus;
  private final boolean edits;

  /** As a permanent fault, the team's route refuses only the alerts of some keys. */
  private final boolean refusesSome;

  private final List<String> order = new ArrayList<>(List.of(PAGER, TEAM, EDITED));
  private final Map<String, String> names =
      new HashMap<>(Map.of(PAGER, PAGER, TEAM, TEAM, EDITED, EDITED));
  private UnaryOperator<String> typo = secret -> secret;

  SimulatedRoutes(Simulation simulation) {
    this.simulation = simulation;
    random = simulation.random;
    serviceOfTeam = pick(List.of("slack", "teams", "webhook", "webhook", "alertmanager"));
    editedService = pick(List.of("pagerduty", "pagerduty", "webhook"));
    filter = pick(FILTERS);
    permanentStatus = pick(STATUSES);
    refusesSome = random.nextBoolean();
    edits = simulation.routed && random.nextInt(3) > 0;
    Collections.shuffle(order, random);
  }

  /** Lets the table know the first two routes, as in a stack that has had them for some time. */
  void storeFirstRoutes() {
    Routes routes = Routes.parse(validSecret().replace('\'', '"').getBytes(UTF_8));
    for (Route route : routes.valid()) {
      String name = route.name();
      var entry =
          new StoredRoute(
              name, routes.targets().get(name), route.match().allowed(), false, null, null);
      simulation.store().routeStore().save(RouteStatus.untried(name, name).with(name, entry));
    }
  }

  /** The id of the route that a {@code monitor.route-failed} is about. */
  static String failedRoute(Finding finding) {
    return finding.key().substring(finding.key().lastIndexOf('|') + 1);
  }

  /** Whether the alert passes the {@code match} filter of the team's route. */
  boolean matches(Alert alert) {
    return Alert.attributes(List.of(alert)).getOrDefault(filter.attribute(), List.of()).stream()
        .anyMatch(value -> value.startsWith(filter.value().replace("*", "")));
  }

  /** Whether the team's route gets only its own part of a digest. */
  boolean teamHasOwnDigest() {
    return teamIsAChat() && List.of("account", "cluster").contains(filter.attribute());
  }

  /** The account whose news the team's route must not get, if it is for the other one. */
  Optional<Scope> foreignScope() {
    return Stream.of(Harness.HOME, SimulatedAccounts.MEMBER)
        .filter(
            scope ->
                filter.attribute().equals("account") && !scope.account().equals(filter.value()))
        .findFirst();
  }

  boolean teamIsAChat() {
    return List.of("slack", "teams").contains(serviceOfTeam);
  }

  /**
   * An operator edits a route. They may also break a route, its name or the whole secret, or fix
   * that.
   */
  void editSecret() {
    if (edits && random.nextBoolean()) {
      String target = EDITED + random.nextInt(3);
      switch (random.nextInt(6)) {
        case 0 -> editedTarget = null;
        case 1, 2 -> {
          String route = pick(order);
          names.put(route, route + pick(List.of("", " a", " b")));
        }
        default -> editedTarget = target;
      }
    }
    if (simulation.fails("typo")) {
      String route = pick(order);
      Supplier<String> name = () -> "'name':'" + names.get(route) + "'";
      typo =
          pick(
              List.<UnaryOperator<String>>of(
                  secret -> secret.replace(name.get(), name.get() + ",'ulr':''"),
                  secret -> secret.replace(name.get(), "'name':''"),
                  secret -> "{'routes':"));
    } else if (random.nextBoolean()) {
      typo = secret -> secret;
    }
  }

  byte[] readSecret() throws RoutesSecret.Unread {
    if (simulation.fails("secret")) {
      throw new RoutesSecret.Unread("fault", random.nextBoolean());
    }
    return (simulation.faulty ? typo.apply(validSecret()) : validSecret())
        .replace('\'', '"')
        .getBytes(UTF_8);
  }

  private String validSecret() {
    var entries = new HashMap<String, String>();
    entries.put(PAGER, route(PAGER, "pagerduty"));
    entries.put(
        TEAM,
        route(
            TEAM,
            serviceOfTeam,
            "'match':{'" + filter.attribute() + "':['" + filter.value() + "']}"));
    if (editedTarget != null) {
      entries.put(EDITED, route(editedTarget, editedService));
    }
    return order.stream()
        .filter(entries::containsKey)
        .map(route -> FakeRoutes.renamed(entries.get(route), names.get(route)))
        .collect(Collectors.joining(",", "{'routes':[", "]}"));
  }

  /** Whether the permanent fault keeps this alert from the destination. */
  boolean refuses(String destination, Alert alert) {
    return destination.equals(simulation.refusingDestination)
        && (!refusesOnlySome(destination) || alert.key().hashCode() % 3 != 0);
  }

  boolean refusesOnlySome(String destination) {
    return refusesSome
        && destination.equals(TEAM)
        && destination.equals(simulation.refusingDestination);
  }

  /**
   * The error that the route replies with, or empty if it accepts the call that carries the alerts.
   */
  Optional<Http.Reply> refusal(String route, List<Alert> alerts) {
    if (refusesOnlySome(route)) {
      return alerts.stream()
          .filter(alert -> refuses(route, alert))
          .findFirst()
          .map(alert -> new Http.Reply(400, "no", null));
    }
    boolean lasting = route.equals(simulation.refusingDestination);
    if (!lasting && !simulation.fails(route.startsWith(EDITED) ? EDITED : route)) {
      return Optional.empty();
    }
    int status = lasting ? permanentStatus : pick(STATUSES);
    if (status == 0) {
      simulation.time.sleep(Duration.ofSeconds(10));
    }
    // A target that the route has left may have asked for a long pause.
    List<String> pauses =
        route.startsWith(EDITED) ? List.of("2", "90", "3000") : List.of("2", "90");
    return Optional.of(new Http.Reply(status, "no", status == 429 ? pick(pauses) : null));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
