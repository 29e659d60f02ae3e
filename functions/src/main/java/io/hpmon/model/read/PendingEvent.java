package io.hpmon.model.read;

import io.hpmon.Internal;
import io.hpmon.model.ClusterEvent.Failure;
import io.hpmon.model.ClusterEvent.NodeUnhealthy;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One of HyperPod's events, waiting for the next poll to make an alert from it. Exactly one of
 * {@code node} and {@code failure} is set.
 *
 * @param cause the cause of a failure, from the event or else from a lookup
 * @param unknownBecause why the lookup of the cause had no answer
 */
@Internal
public record PendingEvent(
    String id,
    Instant at,
    @Nullable NodeUnhealthy node,
    @Nullable Failure failure,
    @Nullable String cause,
    @Nullable String unknownBecause) {
  public PendingEvent {
    if ((node == null) == (failure == null)) {
      throw new IllegalArgumentException("it is no event that this version knows");
    }
  }
}
