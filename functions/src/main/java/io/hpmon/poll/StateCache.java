package io.hpmon.poll;

import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The states that this process last stored. Every commit checks the revision, so a stale entry
 * costs a second read and never a wrong alert.
 */
final class StateCache {
  private static final int MAX_RESOURCES = 50_000;

  private final Map<Scope, ScopeState> states = new LinkedHashMap<>();
  private int resources;

  /** Removes the entry, because after a failed poll it is not known what the table holds. */
  synchronized @Nullable ScopeState take(Scope scope) {
    ScopeState state = states.remove(scope);
    if (state != null) {
      resources -= state.resources().size();
    }
    return state;
  }

  synchronized void put(ScopeState state) {
    states.put(state.scope(), state);
    resources += state.resources().size();
    while (resources > MAX_RESOURCES && states.size() > 1) {
      take(states.keySet().iterator().next());
    }
  }
}
