package io.hpmon.release;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every key path of a JSON value with its type, as in {@code .blocks[].plan string}. */
public final class JsonPaths {
  private JsonPaths() {}

  public static Stream<String> of(String lead, Map<String, Object> json) {
    return below("", json).map(path -> lead + " " + path);
  }

  private static Stream<String> below(String path, Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .flatMap(field -> at(path + "." + field.getKey(), field.getValue()));
    }
    return value instanceof List<?> list
        ? list.stream().flatMap(item -> at(path + "[]", item))
        : Stream.empty();
  }

  private static Stream<String> at(String path, Object value) {
    return Stream.concat(Stream.of(path + " " + type(value)), below(path, value));
  }

  private static String type(Object value) {
    if (value instanceof Map) {
      return "object";
    } else if (value instanceof List) {
      return "array";
    } else if (value instanceof Number) {
      return "number";
    } else if (value instanceof Boolean) {
      return "boolean";
    }
    return value == null ? "null" : "string";
  }
}
