package io.hpmon.rules.monitor;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Fields;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.health.StrandedIncidents;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A route was removed or points elsewhere, and incidents are still open where it pointed before.
 */
@Internal
public record RouteChanged(Scope scope, StrandedIncidents stranded) implements Fact {
  private static final int SHOWN = 20;

  @Override
  public AlertType type() {
    return AlertType.MONITOR_ROUTE_CHANGED;
  }

  @Override
  public AlertSubject subject() {
    return new AlertSubject(
        scope.id(),
        stranded.route(),
        List.of(stranded.routeId(), stranded.departure().at().toString()));
  }

  @Override
  public void writeText(Draft draft) {
    boolean removed = stranded.departure().removed();
    var incidents = stranded.incidents();
    draft
        .title(
            "The route "
                + stranded.route()
                + (removed ? " was removed" : " was changed")
                + " with "
                + Words.count(incidents.size(), "incident")
                + " still open")
        .say(
            removed
                ? "The monitor no longer sends to this route, so it cannot resolve the incidents"
                    + " that it opened there:"
                : "The route has a new URL or integration key. The monitor cannot resolve the"
                    + " incidents that it opened before the change:");
    // A webhook has an incident for each severity of a condition, and they have one title.
    Map<String, List<StrandedIncidents.Incident>> byKey =
        incidents.stream()
            .collect(
                Collectors.groupingBy(
                    StrandedIncidents.Incident::key, LinkedHashMap::new, Collectors.toList()));
    for (List<StrandedIncidents.Incident> ofKey : byKey.values().stream().limit(SHOWN).toList()) {
      StrandedIncidents.Incident first = ofKey.get(0);
      String count = ofKey.size() == 1 ? "" : ofKey.size() + " incidents, ";
      draft.say("  " + first.title() + " (" + count + "since " + draft.when(first.since()) + ")");
    }
    if (byKey.size() > SHOWN) {
      draft.say("  And " + (byKey.size() - SHOWN) + " more: see hpmon history --output json.");
    }
    if (!removed) {
      draft.say("Alerts that are still open are sent again with the new URL or integration key.");
    }
    draft
        .detail("route", stranded.route())
        .detail("incidents", incidents.stream().map(RouteChanged::details).toList())
        .step(
            removed
                ? "Resolve these incidents by hand in that service. hpmon status shows which of"
                    + " them are still a problem."
                : "Resolve these incidents by hand in the old service. If the new URL leads to the"
                    + " same service, resolve an incident only when hpmon status no longer shows"
                    + " its problem.");
  }

  private static Map<String, Object> details(StrandedIncidents.Incident incident) {
    return new Fields()
        .put("id", incident.id())
        .put("key", incident.key())
        .put("title", incident.title())
        .put("since", incident.since())
        .toMap();
  }
}
