package io.hpmon.model;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a JSON object in order, leaving out nulls, empty strings and empty collections. */
public final class Fields {
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Sets a field; an empty value removes it. Times become ISO 8601, to the second. */
  public Fields put(String name, @Nullable Object value) {
    if (value == null
        || "".equals(value)
        || (value instanceof Collection<?> list && list.isEmpty())
        || (value instanceof Map<?, ?> map && map.isEmpty())) {
      values.remove(name);
    } else if (value instanceof Instant time) {
      values.put(name, time.truncatedTo(ChronoUnit.SECONDS).toString());
    } else {
      values.put(name, value);
    }
    return this;
  }

  public Fields putAll(Map<String, ?> others) {
    others.forEach(this::put);
    return this;
  }

  public Map<String, Object> toMap() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }

  /** A whole number as an integer, so that it prints as 16 and equals what JSON gives back. */
  public static Number number(double value) {
    if (value == (int) value) {
      return (int) value;
    }
    return value;
  }
}
