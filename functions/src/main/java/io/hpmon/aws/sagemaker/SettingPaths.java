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
 * SchedulerConfig.PriorityClasses[training].Weight}. List entries go by name or instance type, so
 * that a new order is no change.
 */
final class SettingPaths {
  private static final List<String> IDENTITIES = List.of("Name", "InstanceType");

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
      var taken = new HashMap<String, Integer>();
      for (Object item : list) {
        addEntry(path, item, taken);
      }
    } else if (value instanceof Number number) {
      values.put(path, Fields.number(number.doubleValue()));
    } else if (value instanceof String text) {
      values.put(path, Text.clip(text, 256));
    } else if (value != null) {
      values.put(path, value);
    }
  }

  private void addEntry(String path, @Nullable Object item, Map<String, Integer> taken) {
    Document entry = item instanceof Map<?, ?> map ? Document.of(map) : Document.EMPTY;
    String field =
        IDENTITIES.stream().filter(name -> entry.text(name) != null).findFirst().orElse(null);
    String partition = entry.child("AcceleratorPartition").text("Type");
    String identity =
        field == null ? "" : entry.text(field) + (partition == null ? "" : " " + partition);
    int occurrence = taken.merge(identity, 1, Integer::sum);
    String label =
        field == null
            ? String.valueOf(occurrence)
            : occurrence == 1 ? identity : identity + " #" + occurrence;
    var rest = new LinkedHashMap<>(entry.fields());
    rest.remove(field);
    add(path + "[" + label + "]", rest.isEmpty() ? item : rest);
  }
}
