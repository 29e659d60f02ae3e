package io.hpmon.delivery.route;

import io.hpmon.model.Alert;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.Incident;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The conditions in the monitor's state, for one delivery to one route. Each scope is read once,
 * when it is first needed.
 */
final class StoredConditions {
  private final RouteStore routeStore;
  private final Map<Scope, List<OpenCondition>> byScope = new HashMap<>();
  private final Map<String, OpenCondition> open = new HashMap<>();
  private final Set<String> ended = new HashSet<>();

  StoredConditions(RouteStore routeStore) {
    this.routeStore = routeStore;
  }

  /** The alert's condition, if it is still open. */
  Optional<OpenCondition> open(Alert alert) {
    read(alert.scope());
    return Optional.ofNullable(open.get(alert.key()));
  }

  /**
   * The other conditions of the alert's incident that were open before it and still are, oldest
   * first.
   */
  List<OpenCondition> alsoOpen(Alert alert) {
    Incident incident = alert.incident();
    return read(alert.scope()).stream()
        .filter(other -> incident != null && other.telling().incident().equals(incident.id()))
        .filter(
            other ->
                !other.finding().key().equals(alert.key()) && other.since().isBefore(alert.time()))
        // A group's shortage is not listed beside its outage, which already says the same.
        .filter(other -> !other.silenced() && other.telling().hold() != HoldReason.OUTAGE)
        .sorted(Comparator.comparing(OpenCondition::since))
        .toList();
  }

  private List<OpenCondition> read(Scope scope) {
    return byScope.computeIfAbsent(
        scope,
        unread -> {
          ScopeState state = routeStore.state(scope);
          for (Tracked tracked : state.resources().values()) {
            open.putAll(tracked.memory().open());
            ended.addAll(tracked.memory().endedOrEmpty().keySet());
          }
          return state.openConditions();
        });
  }

  /**
   * Whether the alert's condition is neither open nor known to have ended, so that no resolution
   * will come. That happens when its resource's state is lost.
   */
  boolean lost(Alert alert) {
    return open(alert).isEmpty() && !ended.contains(alert.key());
  }
}
