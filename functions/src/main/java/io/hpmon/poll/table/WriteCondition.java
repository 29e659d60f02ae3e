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

  /**
   * The attribute is no number above {@code most}. Times are stored as numbers, so it is one test.
   */
  static WriteCondition notAbove(String attribute, long most) {
    return new NotAfter(attribute, Instant.ofEpochMilli(most));
  }

  /** The attribute has this value, or with null is absent. */
  record Is(String attribute, @Nullable Object value) implements WriteCondition {
    @Override
    public boolean holds(Map<String, Object> stored) {
      return Objects.deepEquals(stored.get(attribute), value);
    }
  }

  /** The attribute is no time after {@code now}. One that is absent or damaged holds nobody up. */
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
