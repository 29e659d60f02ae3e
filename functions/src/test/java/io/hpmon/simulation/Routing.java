package io.hpmon.simulation;

import static io.hpmon.simulation.Referee.require;
import static io.hpmon.simulation.Services.PAGER;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Attention;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reason;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which routes each alert must reach, and what PagerDuty makes of the calls that it takes. */
final class Routing {
  private final Simulation world;

  /** As "route key": the conditions that were sent there, or must be, and have not ended. */
  private final Set<String> open = new HashSet<>();

  /** By dedup key, the last action on each of PagerDuty's open incidents. */
  private final Map<String, String> incidents = new HashMap<>();

  /** By key, the last alert that paged. */
  private final Map<String, Alert> paged = new HashMap<>();

  /** The dedup keys of conditions whose state was lost, so that their end may never come. */
  private final Set<String> orphans = new HashSet<>();

  int pagerCalls;

  Routing(Simulation world) {
    this.world = world;
  }

  /** Is given every stored alert, in order. */
  List<String> routesOf(Alert alert) {
    if (takes(PAGER, alert)) {
      paged.put(alert.key(), alert);
    }
    return Services.ROUTES.stream().filter(route -> goes(route, alert)).toList();
  }

  /** Whether the call delivers the alert, and does not just prepare for the one that will. */
  boolean pagerTook(Document event, Alert alert) {
    pagerCalls++;
    String action = event.require("event_action");
    String key = event.require("dedup_key");
    String was = action.equals("resolve") ? incidents.remove(key) : incidents.put(key, action);
    boolean acknowledges = action.equals("acknowledge");
    require(!acknowledges || was != null, "acknowledged an incident that is not open", alert);
    boolean resolved = alert.state() == Alert.State.RESOLVED;
    world.referee.coverage.note(Situation.ACKNOWLEDGED_ON_A_PAGER, acknowledges);
    return action.equals(
        resolved ? "resolve" : alert.reason() == Reason.ACKNOWLEDGED ? "acknowledge" : "trigger");
  }

  void stateLost(String arn) {
    paged.values().stream()
        .filter(
            alert ->
                arn.equals(Referee.resourceOf(alert)) && open.contains(PAGER + " " + alert.key()))
        .forEach(alert -> orphans.add(Text.hash(alert.key())));
  }

  /** Once all has been delivered. */
  void incidentsAreThePagedConditions(List<OpenCondition> conditions) {
    Stream<String> standing =
        conditions.stream().filter(one -> one.telling().paged()).map(one -> one.finding().key());
    Stream<String> notices =
        paged.values().stream()
            .filter(alert -> alert.state() == Alert.State.NOTICE)
            .map(Alert::key);
    var expected =
        Stream.concat(standing, notices)
            .map(Text::hash)
            .collect(Collectors.toCollection(TreeSet::new));
    var actual = new TreeSet<>(incidents.keySet());
    expected.removeAll(orphans);
    actual.removeAll(orphans);
    assertThat(actual).as("PagerDuty's open incidents").isEqualTo(expected);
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
        || (route.equals(PAGER) && alert.reason() == Reason.ACKNOWLEDGED && open.contains(there));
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
