package io.hpmon.simulation;

import static io.hpmon.simulation.Referee.require;
import static io.hpmon.simulation.Services.PAGER;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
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

/** Which routes each alert must reach, and what PagerDuty makes of the calls that it takes. */
final class RouteReferee {
  private final Simulation world;

  /** As "route key": the conditions that were sent there, or must be, and have not ended. */
  private final Set<String> open = new HashSet<>();

  /** By dedup key, whether each of PagerDuty's open incidents is acknowledged. */
  private final Map<String, Boolean> incidents = new HashMap<>();

  /** The dedup key that was used for each {@link #cause}. */
  private final Map<String, String> dedupKeys = new HashMap<>();

  /** The incidents that were resolved in order to be opened anew, and have not been yet. */
  private final Set<String> reopening = new HashSet<>();

  /** By key, the last alert that had to go to the pager. */
  private final Map<String, Alert> lastForPager = new HashMap<>();

  /** By key, the last alert that paged. */
  private final Map<String, Alert> paged = new HashMap<>();

  /** The causes of conditions whose state was lost, so that their end may never come. */
  private final Set<String> orphans = new HashSet<>();

  int pagerCalls;

  RouteReferee(Simulation world) {
    this.world = world;
  }

  /** Is given every stored alert, in order. */
  List<String> routesOf(Alert alert) {
    if (takes(PAGER, alert)) {
      paged.put(alert.key(), alert);
    }
    List<String> routes = Services.ROUTES.stream().filter(route -> goes(route, alert)).toList();
    if (routes.contains(PAGER)) {
      lastForPager.put(alert.key(), alert);
    }
    return routes;
  }

  /** Whether the call delivers the alert, and does not just prepare for the one that will. */
  boolean pagerTook(Document event, Alert alert) {
    pagerCalls++;
    String action = event.require("event_action");
    String key = event.require("dedup_key");
    require(
        dedupKeys.computeIfAbsent(cause(alert), unused -> key).equals(key),
        "one cause has two of PagerDuty's open incidents",
        alert);
    boolean resolved = alert.state() == Alert.State.RESOLVED;
    boolean quiet = alert.reason() == HoldReason.ACKNOWLEDGED;
    Coverage coverage = world.referee.coverage;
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
                || orphans.contains(cause(alert)),
            "acknowledged an incident that is not open",
            alert);
        coverage.note(Situation.ACKNOWLEDGED_ON_A_PAGER, true);
        return resolved || quiet;
      }
      default -> {
        coverage.note(
            Situation.JOINED_AN_INCIDENT,
            event.child("payload").child("custom_details").text("alsoInThisIncident") != null);
        reopening.remove(key);
        incidents.putIfAbsent(key, false);
        require(
            quiet || !incidents.get(key) || orphans.contains(cause(alert)),
            "a page went to an acknowledged incident, and woke nobody",
            alert);
        return !quiet;
      }
    }
  }

  /**
   * The failed policies and quotas of a cluster have one, and so has the blindness of an account.
   */
  private static String cause(Alert alert) {
    return switch (alert.finding().type()) {
      case SCHEDULER_CONFIG_FAILED, COMPUTE_QUOTA_FAILED ->
          (String) alert.finding().details().getOrDefault("clusterArn", alert.key());
      case MONITOR_BLIND -> alert.scope().account();
      default -> alert.key();
    };
  }

  void stateLost(String arn) {
    paged.values().stream()
        .filter(
            alert ->
                arn.equals(Referee.resourceOf(alert)) && open.contains(PAGER + " " + alert.key()))
        .forEach(alert -> orphans.add(cause(alert)));
  }

  /** Once all has been delivered. */
  void incidentsAreThePagedConditions(List<OpenCondition> conditions) {
    Stream<Alert> standing =
        conditions.stream()
            .filter(one -> one.telling().paged())
            .map(one -> lastForPager.get(one.finding().key()));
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
    orphans.stream()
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

  private boolean goes(String route, Alert alert) {
    String there = route + " " + alert.key();
    if (alert.state() == Alert.State.RESOLVED) {
      // An end is untold though its firing was told only if the state was lost in between.
      boolean follows = alert.attention().told() && open.remove(there);
      world.referee.coverage.note(Situation.RESOLVED_PAST_A_MATCH, follows && !takes(route, alert));
      return follows;
    }
    boolean takes = takes(route, alert);
    if (takes && alert.state() != Alert.State.NOTICE) {
      open.add(there);
    }
    return takes
        || (route.equals(PAGER)
            && alert.reason() == HoldReason.ACKNOWLEDGED
            && open.contains(there));
  }

  private boolean takes(String route, Alert alert) {
    Finding finding = alert.finding();
    // A route hears of another's failure only.
    if (finding.type() == AlertType.MONITOR_ROUTE_FAILED
        && (finding.name().equals(route) || !Services.ROUTES.contains(finding.name()))) {
      return false;
    }
    return route.equals(PAGER)
        ? alert.attention() == Attention.PAGE
        : alert.attention().told() && world.services.matches(alert);
  }
}
