package io.hpmon.delivery;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a delivery did.
 *
 * @param faults why SNS did not take what it did not take
 * @param oldestUnsent when the oldest alert that is known to be still waiting was raised
 */
public record Receipt(
    Map<Topic, Integer> sent, List<String> faults, @Nullable Instant oldestUnsent) {
  public static final Receipt NOTHING = new Receipt(Map.of(), List.of(), null);

  Receipt plus(Receipt other) {
    var total = new TreeMap<>(sent);
    other.sent.forEach((topic, count) -> total.merge(topic, count, Integer::sum));
    return new Receipt(
        total,
        Stream.concat(faults.stream(), other.faults.stream()).distinct().limit(5).toList(),
        Stream.of(oldestUnsent, other.oldestUnsent)
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null));
  }

  /** Fails the invocation, so that Lambda's {@code Errors} metric shows an outage of SNS. */
  public void requireClean() {
    if (!faults.isEmpty()) {
      throw new IllegalStateException(
          "SNS did not take every alert; the rest stay in the outbox: "
              + String.join("; ", faults));
    }
  }
}
