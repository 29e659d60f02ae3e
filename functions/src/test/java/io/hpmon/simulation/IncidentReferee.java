package io.hpmon.simulation;

import static io.hpmon.simulation.Referee.require;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Severity;
import io.hpmon.support.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Keeps the incidents of the route that is edited, at each of its targets, and of the team's route
 * if that is a webhook. In the end, the open incidents must be the open pages, or have been listed
 * for people.
 */
final class IncidentReferee {
  private static final class Incident {
    /** The last alert that it got, by key. Several keys can share one of PagerDuty's. */
    final Map<String, Alert> alerts = new HashMap<>();

    /** The keys whose firing the service accepted, and the monitor has not recorded. */
    final Set<String> unrecorded = new HashSet<>();

    boolean openedCritical;
    boolean listed;
  }

  private final Simulation simulation;

  /** The open incidents, by target and then by dedup key or fingerprint. */
  private final Map<String, Map<String, Incident>> targets = new TreeMap<>();

  /** By "target key", the fingerprint of the last firing. A resolution ends with that one. */
  private final Map<String, String> lastFingerprint = new HashMap<>();

  /**
   * By "target id", the conditions of an incident that was resolved only to be opened anew. They
   * are still part of it.
   */
  private final Map<String, Map<String, Alert>> reopening = new HashMap<>();

  private final Set<String> everOpened = new HashSet<>();

  /** By key, when a notice was last accepted. */
  private final Map<String, Instant> notices = new HashMap<>();

  private final Set<String> lostResources = new HashSet<>();

  IncidentReferee(Simulation simulation) {
    this.simulation = simulation;
  }

  /** Returns true if the call delivers a stored alert, and is the last one that it needs. */
  boolean accepted(String target, Document body, Alert alert) {
    Map<String, Incident> open = targets.computeIfAbsent(target, unused -> new TreeMap<>());
    boolean pager = body.text("dedup_key") != null;
    String id =
        pager ? body.require("dedup_key") : body.children("alerts").get(0).require("fingerprint");
    String action = body.require(pager ? "event_action" : "status");
    Coverage coverage = simulation.referee.coverage;
    if (action.startsWith("resolve")) {
      require(
          pager || alert.state() == Alert.State.RESOLVED,
          "getting worse was called resolved",
          alert);
      Incident closed = open.remove(id);
      if (closed != null && alert.state() != Alert.State.RESOLVED) {
        reopening.put(target + " " + id, closed.alerts);
      }
      coverage.count(
          RequiredScenario.NOTICE_RESOLVED_ON_A_WEBHOOK, notices.containsKey(alert.key()));
      return !pager
          && !notices.containsKey(alert.key())
          && id.equals(lastFingerprint.get(target + " " + alert.key()));
    } else if (action.equals("acknowledge")) {
      return false;
    }
    boolean critical = alert.severity() == Severity.CRITICAL;
    boolean opens = !open.containsKey(id);
    if (opens) {
      coverage.count(
          RequiredScenario.SECOND_ALERT_ON_A_WEBHOOK,
          !pager
              && open.values().stream().anyMatch(other -> other.alerts.containsKey(alert.key())));
      open.put(id, new Incident());
      open.get(id).openedCritical = critical;
      open.get(id).alerts.putAll(requireNonNullElse(reopening.remove(target + " " + id), Map.of()));
    }
    Incident incident = open.get(id);
    require(
        !critical || incident.openedCritical || target.startsWith(SimulatedRoutes.EDITED),
        "a page was added to a warning, and woke nobody",
        alert);
    if (incident.alerts.put(alert.key(), alert) == null || incident.listed || opens) {
      incident.unrecorded.add(alert.key());
    }
    incident.listed = false;
    everOpened.add(id);
    lastFingerprint.put(target + " " + alert.key(), id);
    if (alert.state() == Alert.State.NOTICE) {
      notices.put(alert.key(), simulation.time.now());
    }
    coverage.count(
        RequiredScenario.OPEN_CONDITION_SENT_TO_AN_EDITED_ROUTE,
        !simulation.referee.wasStored(alert));
    return true;
  }

  /** The monitor has stored that the target has these alerts open. */
  void recorded(String target, List<Alert> alerts) {
    targets
        .getOrDefault(target, Map.of())
        .values()
        .forEach(incident -> alerts.forEach(alert -> incident.unrecorded.remove(alert.key())));
  }

  void stateLost(String arn) {
    lostResources.add(arn);
  }

  void stored(Alert alert) {
    if (alert.finding().type() != AlertType.MONITOR_ROUTE_CHANGED) {
      return;
    }
    require(
        alert.finding().name().startsWith(SimulatedRoutes.EDITED),
        "a route that stayed was taken for changed",
        alert);
    simulation.referee.coverage.count(RequiredScenario.INCIDENTS_LISTED, true);
    for (Document listed : new Document(alert.finding().details()).children("incidents")) {
      require(
          everOpened.contains(listed.text("id")),
          "listed an incident that was never opened",
          alert);
      targets.forEach(
          (target, open) -> {
            if (target.startsWith(SimulatedRoutes.EDITED) && open.containsKey(listed.text("id"))) {
              open.get(listed.text("id")).listed = true;
            }
          });
    }
  }

  /** Call it once every alert has been delivered. */
  void checkAtTheEnd(List<OpenCondition> conditions) {
    String current = simulation.routes.editedTarget;
    Set<String> openKeys =
        conditions.stream().map(open -> open.finding().key()).collect(Collectors.toSet());
    targets.forEach(
        (target, open) ->
            open.values()
                .forEach(
                    incident -> {
                      boolean inUse = target.equals(current) || target.equals(SimulatedRoutes.TEAM);
                      boolean explained =
                          incident.listed
                              || !incident.unrecorded.isEmpty()
                              || incident.alerts.values().stream()
                                  .anyMatch(
                                      alert ->
                                          mayStayOpen(target, alert, inUse)
                                              || (inUse && openKeys.contains(alert.key())));
                      require(
                          explained,
                          "an incident was stranded at " + target,
                          incident.alerts.values().iterator().next());
                    }));
    for (OpenCondition open : current == null ? List.<OpenCondition>of() : conditions) {
      Finding finding = open.finding();
      // A route that began during a silence is not paged for what is silenced or acknowledged.
      if (open.telling().paged() && !open.silenced() && open.telling().acknowledgement() == null) {
        assertThat(targets.getOrDefault(current, Map.of()).values())
            .as("the edited route lacks an open page: " + finding.key())
            .anyMatch(incident -> incident.alerts.containsKey(finding.key()));
      }
    }
  }

  /**
   * A person closes a notice at PagerDuty, and a webhook's lasts an hour. A condition whose state
   * was lost may get no resolution.
   */
  private boolean mayStayOpen(String target, Alert alert, boolean inUse) {
    boolean pager =
        target.startsWith(SimulatedRoutes.EDITED)
            && simulation.routes.editedService.equals("pagerduty");
    return alert.state() == Alert.State.NOTICE
        ? pager
            || (inUse
                && simulation
                    .time
                    .now()
                    .isBefore(notices.get(alert.key()).plus(Duration.ofHours(1)).plusSeconds(30)))
        : lostResources.contains(Referee.resourceOf(alert));
  }
}
