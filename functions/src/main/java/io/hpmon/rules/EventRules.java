package io.hpmon.rules;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Finding;
import io.hpmon.model.Lookup;
import io.hpmon.model.Received;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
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
    return finding(
        scope, receive(scope, event, Instant.EPOCH, lookup -> new Lookup.Result<>(null, null)));
  }

  /** The event with what lookups add to it. */
  @Internal
  public static Received receive(
      Scope scope,
      ClusterEvent event,
      Instant now,
      Function<Lookup<String>, Lookup.Result<String>> lookups) {
    if (event instanceof ClusterEvent.NodeUnhealthy node) {
      return new Received(id(new NodeFault(node), scope, now), now, node, null, null, null);
    }
    ClusterError error = ClusterError.of((ClusterEvent.Failure) event, lookups);
    return new Received(
        id(error, scope, now), now, null, error.failure(), error.cause(), error.unknownBecause());
  }

  /** As it reads alone, with nothing known of other events. */
  @Internal
  public static Finding finding(Scope scope, Received event) {
    Fact fact =
        event.node() != null
            ? new NodeFault(event.node())
            : new ClusterError(
                requireNonNull(event.failure()), event.cause(), event.unknownBecause());
    return Draft.of(fact, scope, event.at(), ZoneOffset.UTC);
  }

  /** Sorts by time. */
  private static String id(Fact fact, Scope scope, Instant now) {
    return now.toEpochMilli() + "#" + Text.hash(fact.matter(scope).key());
  }
}
