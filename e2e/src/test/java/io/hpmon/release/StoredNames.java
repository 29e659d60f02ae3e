package io.hpmon.release;

import io.hpmon.model.Kind;
import io.hpmon.model.Scope;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists the names that a table depends on, one per line: its keys and attributes, and each JSON
 * field and enum constant. A field is listed by its path, as in "field alert.finding.key String".
 * The names of our own classes are not stored, so no line contains one.
 */
final class StoredNames {
  private final Map<String, Class<?>> records;

  /** For each line about a field or a constant, the Java member that it comes from. */
  private final Map<String, Member> members = new HashMap<>();

  private record Member(Class<?> type, String name) {}

  StoredNames(Map<String, Class<?>> records) {
    this.records = records;
    records.forEach(this::declare);
  }

  /** Everything that the records can hold, and the keys and attributes that this table has. */
  NavigableSet<String> all(SavedTable table) {
    NavigableSet<String> names = layout(table);
    names.addAll(members.keySet());
    return names;
  }

  /**
   * The names that have a value in this table. Several paths can lead to the same Java member, and
   * a value at one of them counts for all.
   */
  NavigableSet<String> withAValueIn(SavedTable table) {
    var found = new HashSet<Member>();
    for (SavedItem item : table.items()) {
      item.records().forEach((name, json) -> find(records.get(name), json, found));
      if (item.in("state#")) {
        find(Kind.class, item.text("kind"), found);
      }
    }
    NavigableSet<String> names = layout(table);
    members.keySet().stream().filter(line -> found.contains(members.get(line))).forEach(names::add);
    return names;
  }

  private static NavigableSet<String> layout(SavedTable table) {
    var names = new TreeSet<String>();
    for (SavedItem item : table.items()) {
      String key = "item " + shape(item.text("pk")) + " " + shape(item.text("sk"));
      item.attributes().forEach((name, value) -> names.add(key + " " + name + " " + value.type()));
      if (item.in("state#")) {
        item.data().fields().keySet().forEach(field -> names.add("state " + field));
      }
    }
    return names;
  }

  /**
   * Replaces the parts of a key that vary. Each digit becomes a 9, because the number of digits
   * decides how keys sort.
   */
  private static String shape(String key) {
    return key.replaceAll("arn:aws:sagemaker:[^#]*", "ARN")
        .replaceAll("\\d{12}/" + Scope.REGION, "SCOPE")
        .replaceAll("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ", "TIME")
        .replaceAll("\\b[0-9a-f]{32}\\b", "HASH")
        .replaceAll("^!silence#.*", "!silence#ID")
        .replaceAll("\\d", "9");
  }

  private void declare(String path, Type type) {
    if (type instanceof ParameterizedType generic) {
      declare(path + "[]", elementOf(generic));
    } else if (type instanceof Class<?> plain && plain.isEnum()) {
      for (Object constant : plain.getEnumConstants()) {
        String name = ((Enum<?>) constant).name();
        members.put("constant " + path + " " + name, new Member(plain, name));
      }
    } else if (type instanceof Class<?> plain && plain.isRecord()) {
      for (RecordComponent component : plain.getRecordComponents()) {
        String field = path + "." + component.getName();
        members.put(
            "field " + field + " " + describe(component.getGenericType()),
            new Member(plain, component.getName()));
        declare(field, component.getGenericType());
      }
    }
  }

  private static void find(Type type, Object json, Set<Member> found) {
    if (type instanceof ParameterizedType generic) {
      Iterable<?> values = json instanceof Map<?, ?> map ? map.values() : (List<?>) json;
      values.forEach(value -> find(elementOf(generic), value, found));
    } else if (type instanceof Class<?> plain && plain.isEnum()) {
      found.add(new Member(plain, (String) json));
    } else if (type instanceof Class<?> plain
        && plain.isRecord()
        && json instanceof Map<?, ?> map) {
      for (RecordComponent component : plain.getRecordComponents()) {
        Object value = map.get(component.getName());
        if (value != null && !value.equals(List.of()) && !value.equals(Map.of())) {
          found.add(new Member(plain, component.getName()));
          find(component.getGenericType(), value, found);
        }
      }
    }
  }

  /** The type of a list's elements, or of a map's values. */
  private static Type elementOf(ParameterizedType type) {
    Type[] arguments = type.getActualTypeArguments();
    return arguments[arguments.length - 1];
  }

  private static String describe(Type type) {
    if (type instanceof ParameterizedType generic) {
      return Stream.of(generic.getActualTypeArguments())
          .map(StoredNames::describe)
          .collect(Collectors.joining(", ", describe(generic.getRawType()) + "<", ">"));
    }
    var plain = (Class<?>) type;
    return plain.isRecord() ? "record" : plain.isEnum() ? "enum" : plain.getSimpleName();
  }
}
