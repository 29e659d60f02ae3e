package io.hpmon.poll.table;

import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Checks that a record has its required fields, since JSON reads a missing field as null. */
final class RequiredFields {
  // Reflection is slow, so its results are cached.
  private static final Map<Class<?>, RecordComponent[]> COMPONENTS = new ConcurrentHashMap<>();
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
      for (RecordComponent component :
          COMPONENTS.computeIfAbsent(record.getClass(), Class::getRecordComponents)) {
        Object field = read(record, component);
        if (field != null || !OPTIONAL.computeIfAbsent(component, RequiredFields::isNullable)) {
          check(field, component.getName());
        }
      }
    }
  }

  private static boolean isNullable(RecordComponent component) {
    return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  private static @Nullable Object read(Record record, RecordComponent component) {
    try {
      return component.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
