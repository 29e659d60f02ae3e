package io.hpmon.rules;

import io.hpmon.Internal;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Finding;
import io.hpmon.model.Lookup;
import io.hpmon.model.Scope;
import io.hpmon.rules.cluster.ClusterError;
import io.hpmon.rules.cluster.NodeFault;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Fact;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.function.Function;

/** Turns HyperPod's events into findings. Two with one key say the same thing. */
public final class EventRules {
  private EventRules() {}

  public static Finding finding(Scope scope, ClusterEvent event) {
    return finding(scope, event, lookup -> new Lookup.Result<>(null, null));
  }

  @Internal
  public static Finding finding(
      Scope scope, ClusterEvent event, Function<Lookup<String>, Lookup.Result<String>> lookups) {
    Fact fact =
        event instanceof ClusterEvent.NodeUnhealthy node
            ? new NodeFault(node)
            : ClusterError.of((ClusterEvent.Failure) event, lookups);
    // Their wording has no time in it.
    return Draft.of(fact, scope, Instant.EPOCH, ZoneOffset.UTC);
  }
}
