package io.hpmon.poll.table;

import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a record read from JSON has all that it must, since JSON reads a missing field as
 * null.
 */
final class RequiredFields {
  private static final ClassValue<RecordComponent[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
          return type.getRecordComponents();
        }
      };

  private static final Map<RecordComponent, Boolean> OPTIONAL = new ConcurrentHashMap<>();

  private RequiredFields() {}

  static <T> T require(T value) {
    check(value, "data");
    return value;
  }

  private static void check(@Nullable Object value, String name) {
    if (value == null) {
      throw new IllegalArgumentException("it lacks " + name);
    } else if (value instanceof Collection<?> items) {
      items.forEach(item -> check(item, name));
    } else if (value instanceof Map<?, ?> map) {
      map.values().forEach(item -> check(item, name));
    } else if (value instanceof Record record) {
      for (RecordComponent component : COMPONENTS.get(record.getClass())) {
        Object part = read(record, component);
        if (part != null
            || !OPTIONAL.computeIfAbsent(
                component, one -> one.getAnnotatedType().isAnnotationPresent(Nullable.class))) {
          check(part, component.getName());
        }
      }
    }
  }

  private static @Nullable Object read(Record record, RecordComponent component) {
    try {
      return component.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
