package io.hpmon.rules.event;

import io.hpmon.Internal;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.review.Fact;
import java.time.Instant;
import java.util.List;

/** What one of HyperPod's events says. */
@Internal
public sealed interface EventFact extends Fact permits NodeFault, ClusterError {
  /** As it reads alone, with nothing known of other events. A missing cause is looked up. */
  static EventFact of(ClusterEvent event, Lookup.Source lookups) {
    return event instanceof ClusterEvent.NodeUnhealthy node
        ? new NodeFault(node, List.of(), false, null)
        : ClusterError.of((ClusterEvent.Failure) event, lookups);
  }

  /** The form in which it waits in the table for the next poll. */
  PendingEvent pending(String id, Instant at);
}
