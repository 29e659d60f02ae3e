package io.hpmon.model.reserved;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Block;
import io.hpmon.model.Reserved;
import io.hpmon.model.Stretch;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Other capacity of the same kind and instance type that starts when some capacity has ended. */
@Internal
public record LaterCapacity(Reserved reserved, Stretch stretch) {
  /** The one that starts first. */
  public static Optional<LaterCapacity> after(Reserved ending, Stream<Reserved> all) {
    Block last = ending.lastBlock().orElse(null);
    if (last == null || last.instanceType() == null) {
      return Optional.empty();
    }
    return all.filter(other -> other.kind() == ending.kind() && !other.arn().equals(ending.arn()))
        .flatMap(
            other -> other.stretches().stream().map(stretch -> new LaterCapacity(other, stretch)))
        .filter(later -> last.instanceType().equals(later.stretch().last().instanceType()))
        .filter(later -> !later.start().isBefore(requireNonNull(last.end())))
        .min(Comparator.comparing(LaterCapacity::start));
  }

  public Instant start() {
    return stretch.start();
  }
}
