package io.hpmon.delivery.route;

import io.hpmon.model.Alert;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.Tracked;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The conditions in the monitor's state, for one delivery to one route. Each scope is read once,
 * when it is first needed.
 */
final class StoredConditions {
  private final RouteStore routeStore;
  private final Set<Scope> scopesRead = new HashSet<>();
  private final Map<String, OpenCondition> open = new HashMap<>();
  private final Set<String> ended = new HashSet<>();

  StoredConditions(RouteStore routeStore) {
    this.routeStore = routeStore;
  }

  /** The alert's condition, if it is still open. */
  Optional<OpenCondition> open(Alert alert) {
    if (!scopesRead.contains(alert.scope())) {
      for (Tracked tracked : routeStore.state(alert.scope()).resources().values()) {
        open.putAll(tracked.memory().open());
        ended.addAll(tracked.memory().endedOrEmpty().keySet());
      }
      scopesRead.add(alert.scope());
    }
    return Optional.ofNullable(open.get(alert.key()));
  }

  /**
   * Whether the alert's condition is neither open nor known to have ended, so that no resolution
   * will come. That happens when its resource's state is lost.
   */
  boolean lost(Alert alert) {
    return open(alert).isEmpty() && !ended.contains(alert.key());
  }
}
