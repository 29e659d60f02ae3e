package io.hpmon.model.reserved;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Block;
import io.hpmon.model.Reserved;
import io.hpmon.model.Stretch;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;

/** Other capacity of the same kind and instance type, which runs past the end of some capacity. */
@Internal
public record LaterCapacity(Reserved reserved, Stretch stretch) {
  /** The one that starts first comes first. */
  public static Stream<LaterCapacity> outlasting(Reserved ending, Stream<Reserved> all) {
    Block last = ending.lastBlock().orElse(null);
    if (last == null || last.instanceType() == null) {
      return Stream.empty();
    }
    return all.filter(other -> other.kind() == ending.kind() && !other.arn().equals(ending.arn()))
        .flatMap(
            other -> other.stretches().stream().map(stretch -> new LaterCapacity(other, stretch)))
        .filter(later -> last.instanceType().equals(later.stretch().last().instanceType()))
        .filter(later -> !later.stretch().last().over(requireNonNull(last.end())))
        .sorted(Comparator.comparing(LaterCapacity::start));
  }

  public Instant start() {
    return stretch.start();
  }
}
