package io.hpmon.rules.event;

import io.hpmon.Internal;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.review.Fact;
import java.time.Instant;

/** The problem that one HyperPod event reports. */
@Internal
public sealed interface EventFact extends Fact permits NodeFault, ClusterError {
  /** Reads the event without comparing it with earlier events. A missing cause is looked up. */
  static EventFact of(ClusterEvent event, Lookup.Source lookups) {
    return event instanceof ClusterEvent.NodeUnhealthy node
        ? NodeFault.withoutHistory(node)
        : ClusterError.of((ClusterEvent.Failure) event, lookups);
  }

  /** Returns the event in the form in which it waits in the table for the next poll. */
  PendingEvent toPendingEvent(String id, Instant at);
}
