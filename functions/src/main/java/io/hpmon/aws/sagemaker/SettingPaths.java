package io.hpmon.aws.sagemaker;

import io.hpmon.model.Fields;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Flattens settings to one entry per value, as in {@code
 * SchedulerConfig.PriorityClasses[training].Weight}. A list entry is identified by its name or
 * instance type, so that reordering a list does not count as a change.
 */
final class SettingPaths {
  private static final List<String> IDENTIFYING_FIELDS = List.of("Name", "InstanceType");

  private final Map<String, Object> values = new TreeMap<>();

  private SettingPaths() {}

  static Map<String, Object> of(Document reply, String... fields) {
    var paths = new SettingPaths();
    for (String field : fields) {
      paths.add(field, reply.fields().get(field));
    }
    return paths.values;
  }

  private void add(String path, @Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      map.forEach((name, inner) -> add(path + "." + name, inner));
    } else if (value instanceof List<?> list) {
      var occurrences = new HashMap<String, Integer>();
      for (Object item : list) {
        addEntry(path, item, occurrences);
      }
    } else if (value instanceof Number number) {
      values.put(path, Fields.number(number.doubleValue()));
    } else if (value instanceof String text) {
      values.put(path, Text.clip(text, 256));
    } else if (value != null) {
      values.put(path, value);
    }
  }

  private void addEntry(String path, @Nullable Object item, Map<String, Integer> occurrences) {
    Document entry = item instanceof Map<?, ?> map ? Document.of(map) : Document.EMPTY;
    String field =
        IDENTIFYING_FIELDS.stream()
            .filter(name -> entry.text(name) != null)
            .findFirst()
            .orElse(null);
    String partition = entry.child("AcceleratorPartition").text("Type");
    String identity =
        field == null ? "" : entry.text(field) + (partition == null ? "" : " " + partition);
    int occurrence = occurrences.merge(identity, 1, Integer::sum);
    String label =
        field == null
            ? String.valueOf(occurrence)
            : occurrence == 1 ? identity : identity + " #" + occurrence;
    var otherFields = new LinkedHashMap<>(entry.fields());
    otherFields.remove(field);
    add(path + "[" + label + "]", otherFields.isEmpty() ? item : otherFields);
  }
}
