package io.hpmon.model.reserved;

import io.hpmon.Internal;
import io.hpmon.model.Cluster;
import io.hpmon.model.Reserved;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Usage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The idle instances of some running capacity, and those of them that cannot be put to use.
 *
 * @param unavailable those that instance groups in any scope want and do not have
 */
@Internal
public record IdleInstances(Usage usage, int unavailable, int spare) {
  /** Empty when nothing runs, or AWS does not say how much is in use. */
  public static Optional<IdleInstances> of(
      Reserved reserved, List<ScopeState> states, Instant now) {
    int spare = reserved.spareInstances(now);
    return reserved
        .usage(now)
        .map(
            usage ->
                new IdleInstances(
                    usage,
                    usage.idle() == spare
                        ? 0
                        : Math.min(usage.idle() - spare, missingOn(reserved, states)),
                    spare));
  }

  private static int missingOn(Reserved reserved, List<ScopeState> states) {
    return states.stream()
        .flatMap(state -> state.live(Cluster.class).stream())
        .mapToInt(cluster -> cluster.missingOn(reserved.arn()))
        .sum();
  }
}
