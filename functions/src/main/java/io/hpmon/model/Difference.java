package io.hpmon.model;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One value that changed. A null side means that it was, or is now, absent. */
public record Difference(String field, @Nullable Object from, @Nullable Object to) {
  public static List<Difference> between(Map<String, Object> before, Map<String, Object> after) {
    var fields = new TreeSet<>(before.keySet());
    fields.addAll(after.keySet());
    return fields.stream()
        .filter(field -> !Objects.equals(before.get(field), after.get(field)))
        .map(field -> new Difference(field, before.get(field), after.get(field)))
        .toList();
  }

  public Map<String, Object> toMap() {
    return new Fields().put("field", field).put("from", from).put("to", to).toMap();
  }

  public String inWords() {
    String change = Objects.toString(from, "(none)") + " -> " + Objects.toString(to, "(none)");
    return field + ": " + change;
  }
}
