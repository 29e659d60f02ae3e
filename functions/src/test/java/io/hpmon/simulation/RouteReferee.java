package io.hpmon.simulation;

import static io.hpmon.simulation.Referee.require;
import static io.hpmon.simulation.SimulatedRoutes.PAGER;
import static io.hpmon.simulation.SimulatedRoutes.TEAM;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.support.Document;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Works out which routes each alert must reach, and tracks the incidents that PagerDuty would have
 * after the calls that it accepted.
 */
final class RouteReferee {
  private final Simulation simulation;

  /** The open conditions that were sent to a route, or still must be, each as "route key". */
  private final Set<String> open = new HashSet<>();

  /** By dedup key, whether each of PagerDuty's open incidents is acknowledged. */
  private final Map<String, Boolean> incidents = new HashMap<>();

  /** The dedup key that was used for each {@link #cause}. */
  private final Map<String, String> dedupKeys = new HashMap<>();

  /**
   * The incidents that were resolved only in order to be triggered again, and have not been
   * triggered yet.
   */
  private final Set<String> reopening = new HashSet<>();

  /** By key, the last alert that had to go to the pager. */
  private final Map<String, Alert> lastForPager = new HashMap<>();

  /** By key, the last alert that paged. */
  private final Map<String, Alert> paged = new HashMap<>();

  /** The causes of conditions whose stored state was lost. Their resolution may never be sent. */
  private final Set<String> causesWithLostState = new HashSet<>();

  int pagerCalls;
  int teamsCards;

  RouteReferee(Simulation simulation) {
    this.simulation = simulation;
  }

  /** The routes that must get the alert. Call it for every stored alert, in order. */
  List<String> routesOf(Alert alert) {
    if (matches(PAGER, alert)) {
      paged.put(alert.key(), alert);
    }
    List<String> routes =
        SimulatedRoutes.ROUTES.stream().filter(route -> mustReach(route, alert)).toList();
    if (routes.contains(PAGER)) {
      lastForPager.put(alert.key(), alert);
    }
    return routes;
  }

  /**
   * Applies an event that PagerDuty accepted. Returns false if the event only prepares for the one
   * that delivers the alert, such as a resolve before a new trigger.
   */
  boolean applyPagerEvent(Document event, Alert alert) {
    pagerCalls++;
    String action = event.require("event_action");
    String key = event.require("dedup_key");
    require(
        dedupKeys.computeIfAbsent(cause(alert), unused -> key).equals(key),
        "one cause has two of PagerDuty's open incidents",
        alert);
    boolean resolved = alert.state() == Alert.State.RESOLVED;
    boolean quiet = alert.reason() == HoldReason.ACKNOWLEDGED;
    Coverage coverage = simulation.referee.coverage;
    switch (action) {
      case "resolve" -> {
        incidents.remove(key);
        if (!resolved) {
          reopening.add(key);
        }
        return resolved;
      }
      case "acknowledge" -> {
        require(
            incidents.replace(key, true) != null
                || reopening.contains(key)
                || causesWithLostState.contains(cause(alert)),
            "acknowledged an incident that is not open",
            alert);
        coverage.count(RequiredScenario.ACKNOWLEDGED_ON_A_PAGER, true);
        return resolved || quiet;
      }
      default -> {
        coverage.count(
            RequiredScenario.JOINED_AN_INCIDENT,
            event.child("payload").child("custom_details").text("alsoInThisIncident") != null);
        reopening.remove(key);
        incidents.putIfAbsent(key, false);
        require(
            quiet || !incidents.get(key) || causesWithLostState.contains(cause(alert)),
            "a page went to an acknowledged incident, and woke nobody",
            alert);
        return !quiet;
      }
    }
  }

  /**
   * Alerts with the same cause share one incident. The failed policies and quotas of a cluster have
   * one cause, and so do the blind Regions of an account.
   */
  private static String cause(Alert alert) {
    return switch (alert.finding().type()) {
      case SCHEDULER_CONFIG_FAILED, COMPUTE_QUOTA_FAILED ->
          (String) alert.finding().details().getOrDefault("clusterArn", alert.key());
      case MONITOR_BLIND -> alert.scope().account();
      default -> alert.key();
    };
  }

  /**
   * Whether this referee does not predict that the destination gets the alert. The edited route is
   * judged by its incidents, and a team's own digest by its text.
   */
  boolean decidesByItself(String destination, Alert alert) {
    return destination.startsWith(SimulatedRoutes.EDITED)
        || (destination.equals(TEAM)
            && alert.finding().type() == AlertType.MONITOR_DIGEST
            && simulation.routes.teamHasOwnDigest());
  }

  /** Each row of a digest names its scope, if the stack watches several. */
  void checkDigestOfTeam(Alert digest) {
    simulation
        .routes
        .foreignScope()
        .ifPresent(
            scope -> {
              simulation.referee.coverage.count(RequiredScenario.OWN_DIGEST, true);
              require(
                  !digest.finding().summary().contains(scope.account()),
                  "a team got another account's news",
                  digest);
            });
  }

  void stateLost(String arn) {
    paged.values().stream()
        .filter(
            alert ->
                arn.equals(Referee.resourceOf(alert)) && open.contains(PAGER + " " + alert.key()))
        .forEach(alert -> causesWithLostState.add(cause(alert)));
  }

  /** Call it once every alert has been delivered. */
  void checkIncidentsMatchPagedConditions(List<OpenCondition> conditions) {
    Stream<Alert> standing =
        conditions.stream()
            .filter(condition -> condition.telling().paged())
            .map(condition -> lastForPager.get(condition.finding().key()));
    Stream<Alert> notices =
        paged.values().stream().filter(alert -> alert.state() == Alert.State.NOTICE);
    var expected = new TreeMap<String, Boolean>();
    Stream.concat(standing, notices)
        .forEach(
            alert ->
                expected.merge(
                    dedupKeys.getOrDefault(cause(alert), cause(alert)),
                    alert.reason() == HoldReason.ACKNOWLEDGED,
                    Boolean::logicalAnd));
    var actual = new TreeMap<>(incidents);
    causesWithLostState.stream()
        .filter(dedupKeys::containsKey)
        .map(dedupKeys::get)
        .forEach(
            key -> {
              expected.remove(key);
              actual.remove(key);
            });
    assertThat(actual)
        .as("PagerDuty's open incidents, and whether each is acknowledged")
        .isEqualTo(expected);
  }

  private boolean mustReach(String route, Alert alert) {
    String there = route + " " + alert.key();
    if (alert.state() == Alert.State.RESOLVED) {
      boolean follows = open.remove(there);
      simulation.referee.coverage.count(
          RequiredScenario.RESOLUTION_ROUTED_WITHOUT_MATCHING, follows && !matches(route, alert));
      return follows;
    }
    boolean takes = matches(route, alert);
    if (takes && alert.state() != Alert.State.NOTICE) {
      open.add(there);
    }
    return takes
        || (route.equals(PAGER)
            && alert.reason() == HoldReason.ACKNOWLEDGED
            && open.contains(there));
  }

  private boolean matches(String route, Alert alert) {
    Finding finding = alert.finding();
    // A route is told that another route has failed, but never of its own failure.
    if (finding.type() == AlertType.MONITOR_ROUTE_FAILED
        && List.of(route, RouteStatus.ALL, RouteStatus.UNNAMED)
            .contains(SimulatedRoutes.failedRoute(finding))) {
      return false;
    } else if (finding.type() == AlertType.MONITOR_DIGEST
        && (!simulation.routes.teamIsAChat() || simulation.routes.teamHasOwnDigest())) {
      return false;
    }
    return route.equals(PAGER)
        ? alert.attention() == Attention.PAGE
        : alert.attention().told() && simulation.routes.matches(alert);
  }
}
