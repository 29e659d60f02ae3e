package io.hpmon.delivery.route.config;

import io.hpmon.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one entry of the secret, and the errors that were found in them. An error names a
 * field and never its value, which may be a secret.
 */
final class EntryFields {
  private final Map<?, ?> fields;
  private final List<String> errors = new ArrayList<>();

  EntryFields(@Nullable Object entry) {
    fields = entry instanceof Map<?, ?> map ? map : Map.of();
  }

  /** A field's name, unless it looks like a value that was put in the wrong place. */
  static String quoted(Object field) {
    return field.toString().matches("[A-Za-z_$ -]{1,24}\\d?")
        ? field.toString()
        : "a field with an odd name";
  }

  List<String> errors() {
    return errors;
  }

  void error(String field, String problem) {
    errors.add(field + ": " + problem);
  }

  boolean has(String field) {
    return fields.containsKey(field);
  }

  void rejectAllBut(List<String> accepted) {
    for (Object field : fields.keySet()) {
      if (!accepted.contains(field)) {
        error(quoted(field), "no such field; this route takes " + Words.list(accepted));
      }
    }
  }

  /** Null after an error. */
  @Nullable String required(String field, String pattern, String expected) {
    if (!has(field)) {
      error(field, "it is missing");
    }
    return optional(field, pattern, expected);
  }

  /** Null if the field is absent, and after an error. */
  @Nullable String optional(String field, String pattern, String expected) {
    if (fields.get(field) instanceof String text && text.strip().matches(pattern)) {
      return text.strip();
    } else if (has(field)) {
      invalid(field, expected);
    }
    return null;
  }

  void invalid(String field, String expected) {
    boolean placeholder =
        fields.get(field) instanceof String text && RouteWarnings.hasPlaceholder(text);
    error(
        field, "it must be " + expected + (placeholder ? ", and seems to have a placeholder" : ""));
  }

  boolean flag(String field) {
    if (has(field) && !(fields.get(field) instanceof Boolean)) {
      error(field, "it must be true or false, without quotes");
    }
    return Objects.equals(fields.get(field), true);
  }

  /** Empty if the field is absent, and after an error. */
  Map<?, ?> object(String field, String example) {
    if (fields.get(field) instanceof Map<?, ?> map) {
      return map;
    } else if (has(field)) {
      error(field, "it must be an object like " + example);
    }
    return Map.of();
  }
}
