package io.hpmon.poll.table;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What must be true of the stored item for a write to happen. */
@Internal
public sealed interface WriteCondition {
  WriteCondition NONE = new All(List.of());
  WriteCondition ABSENT = new Is("pk", null);

  /** {@code stored} is empty where there is no item. */
  boolean holds(Map<String, Object> stored);

  /** The item's counter is {@code expected}; 0 stands for no item. */
  static WriteCondition counter(String attribute, long expected) {
    return expected == 0 ? ABSENT : new Is(attribute, expected);
  }

  /** The attribute is at most {@code max}. Times are stored as numbers, so the test is the same. */
  static WriteCondition notAbove(String attribute, long max) {
    return new NotAfter(attribute, Instant.ofEpochMilli(max));
  }

  /** The attribute has this value, or is absent if {@code value} is null. */
  record Is(String attribute, @Nullable Object value) implements WriteCondition {
    @Override
    public boolean holds(Map<String, Object> stored) {
      return Objects.deepEquals(stored.get(attribute), value);
    }
  }

  /** The attribute is not a time after {@code now}. An absent or damaged attribute passes. */
  record NotAfter(String attribute, Instant now) implements WriteCondition {
    @Override
    public boolean holds(Map<String, Object> stored) {
      return !(stored.get(attribute) instanceof Long until && until > now.toEpochMilli());
    }
  }

  record All(List<WriteCondition> parts) implements WriteCondition {
    @Override
    public boolean holds(Map<String, Object> stored) {
      return parts.stream().allMatch(part -> part.holds(stored));
    }
  }

  record Either(WriteCondition one, WriteCondition other) implements WriteCondition {
    @Override
    public boolean holds(Map<String, Object> stored) {
      return one.holds(stored) || other.holds(stored);
    }
  }
}
