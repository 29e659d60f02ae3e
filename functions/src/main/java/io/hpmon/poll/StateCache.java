package io.hpmon.poll;

import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.triage.NodeFaults;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The states that this process last stored. Every commit checks the revision, so a stale entry
 * costs a second read and never a wrong alert.
 */
final class StateCache {
  private static final int MAX_RESOURCES = 50_000;

  private final Map<Scope, ScopeState> states = new LinkedHashMap<>();
  private int resources;

  private record Nodes(Scope scope, long revision, List<NodeFaults> all) {}

  /** One entry is enough, since only the stack's own scope has events. */
  private volatile @Nullable Nodes nodes;

  /** Removes the entry, because after a failed poll it is not known what the table holds. */
  synchronized @Nullable ScopeState take(Scope scope) {
    ScopeState state = states.remove(scope);
    if (state != null) {
      resources -= state.resources().size();
    }
    return state;
  }

  /** The nodes change only together with the revision, so they are read once for each. */
  List<NodeFaults> nodeFaults(ScopeHead head, Function<Scope, List<NodeFaults>> read) {
    Nodes known = nodes;
    if (known == null
        || !known.scope().equals(head.scope())
        || known.revision() != head.revision()) {
      known = new Nodes(head.scope(), head.revision(), read.apply(head.scope()));
      nodes = known;
    }
    return known.all();
  }

  synchronized void put(ScopeState state) {
    states.put(state.scope(), state);
    resources += state.resources().size();
    while (resources > MAX_RESOURCES && states.size() > 1) {
      take(states.keySet().iterator().next());
    }
  }
}
