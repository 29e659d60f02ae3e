package io.hpmon.delivery;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a delivery did.
 *
 * @param delivered how many alerts each destination accepted
 * @param faults why destinations did not accept the other alerts
 * @param oldestUnsent when the oldest alert that is known to be still waiting was raised
 * @param complete every lane was checked, so a null {@code oldestUnsent} means that nothing waits
 */
public record Receipt(
    Map<String, Integer> delivered,
    List<String> faults,
    @Nullable Instant oldestUnsent,
    boolean complete) {
  public static final Receipt NOTHING = new Receipt(Map.of(), List.of(), null, true);

  /** The receipt of a delivery that could not check its lanes. */
  public static final Receipt UNKNOWN = new Receipt(Map.of(), List.of(), null, false);

  public Receipt(Map<Topic, Integer> sent, List<String> faults, @Nullable Instant oldestUnsent) {
    this(
        sent.entrySet().stream()
            .collect(Collectors.toMap(entry -> entry.getKey().name(), Map.Entry::getValue)),
        faults,
        oldestUnsent,
        true);
  }

  /** How many alerts each topic accepted. */
  public Map<Topic, Integer> sent() {
    var sent = new EnumMap<Topic, Integer>(Topic.class);
    for (Topic topic : Topic.values()) {
      if (delivered.containsKey(topic.name())) {
        sent.put(topic, delivered.get(topic.name()));
      }
    }
    return sent;
  }

  /** Adds a count of zero for each destination of {@code lanes} that has no count. */
  @Internal
  public Receipt counting(List<Lane> lanes) {
    var counts = new TreeMap<>(delivered);
    lanes.forEach(lane -> counts.putIfAbsent(lane.destination(), 0));
    return new Receipt(counts, faults, oldestUnsent, complete);
  }

  /** Drops the faults and the backlog, for when a later delivery has newer values for them. */
  @Internal
  public Receipt onlyCounts() {
    return new Receipt(delivered, List.of(), null, true);
  }

  @Internal
  public Receipt plus(Receipt other) {
    var total = new TreeMap<>(delivered);
    other.delivered.forEach((id, count) -> total.merge(id, count, Integer::sum));
    return new Receipt(
        total,
        Stream.concat(faults.stream(), other.faults.stream()).distinct().limit(5).toList(),
        Stream.of(oldestUnsent, other.oldestUnsent)
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null),
        complete && other.complete);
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
