package io.hpmon.poll.store;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.model.triage.NodeFaults;
import io.hpmon.poll.Store;
import java.time.Instant;
import java.util.List;

/** HyperPod's events, from their arrival until a poll has made alerts of them. */
@Internal
public interface EventStore {
  /** Stores the event, unless it comes before the {@code quietUntil} of one with the same key. */
  Store.Outcome receive(PendingEvent event, String key, Instant quietUntil);

  /** The oldest of the events that are still waiting. */
  List<PendingEvent> events(int limit);

  /** What polls have remembered of the scope's nodes. {@link Store#commit} stores it. */
  List<NodeFaults> nodeFaults(Scope scope);
}
