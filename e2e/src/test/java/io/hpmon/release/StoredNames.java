package io.hpmon.release;

import io.hpmon.model.Alert;
import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Memory;
import io.hpmon.model.Plan;
import io.hpmon.model.Scope;
import io.hpmon.model.Silence;
import io.hpmon.model.Transition;
import io.hpmon.model.Watch;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The names that the table depends on, a line for each. */
@SuppressWarnings("deprecation")
final class StoredNames {
  /** The records in a state item's data, by field. */
  private static final Map<String, Class<?>> STATE =
      Map.of(
          "governed", Governed.class,
          "plan", Plan.class,
          "cluster", Cluster.class,
          "watch", Watch.class,
          "memory", Memory.class);

  /** The records that are the whole of an item's data. */
  private static final List<Class<?>> WHOLE = List.of(Alert.class, Transition.class, Silence.class);

  /** Those of later versions, by name, since this class also runs on a release's code. */
  static final List<String> LATER =
      List.of(
          "io.hpmon.model.health.LookupStatus",
          "io.hpmon.model.Received",
          "io.hpmon.model.Teller",
          "io.hpmon.model.health.RouteStatus",
          "io.hpmon.model.Opened",
          "io.hpmon.model.money.LedgerPage",
          "io.hpmon.model.Reservation",
          "io.hpmon.poll.table.Items$Covered",
          "io.hpmon.poll.table.Items$Lapses");

  private StoredNames() {}

  /** All that the stored records could hold, and the layout of the table that was written. */
  static SortedSet<String> declared(SavedTable written) {
    SortedSet<String> names = layout(written);
    Stream.concat(STATE.values().stream(), WHOLE.stream()).forEach(type -> declare(type, names));
    return names;
  }

  static SortedSet<String> declaredToday(SavedTable written) {
    SortedSet<String> names = declared(written);
    for (String name : LATER) {
      try {
        declare(Class.forName(name), names);
      } catch (ClassNotFoundException e) {
        throw new AssertionError(name + " is no longer stored", e);
      }
    }
    return names;
  }

  /** Only those that have a value somewhere in the table. */
  static SortedSet<String> heldBy(SavedTable table) {
    SortedSet<String> names = layout(table);
    for (SavedItem item : table.items()) {
      Map<String, Object> data = item.data().fields();
      if (item.in("state#")) {
        find(Kind.class, item.text("kind"), names);
        STATE.forEach((field, type) -> find(type, data.get(field), names));
      } else if (item.isAlert()) {
        find(Alert.class, data, names);
      } else {
        find(item.in("history#") ? Transition.class : Silence.class, data, names);
      }
    }
    return names;
  }

  private static SortedSet<String> layout(SavedTable table) {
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

  /** Widths stay in the shape, since keys sort by them. */
  private static String shape(String key) {
    return key.replaceAll("arn:aws:sagemaker:[^#]*", "ARN")
        .replaceAll("\\d{12}/" + Scope.REGION, "SCOPE")
        .replaceAll("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ", "TIME")
        .replaceAll("\\b[0-9a-f]{32}\\b", "HASH")
        .replaceAll("^!silence#.*", "!silence#ID")
        .replaceAll("\\d", "9");
  }

  private static void declare(Type type, Set<String> names) {
    if (type instanceof ParameterizedType generic) {
      declare(generic.getRawType(), names);
      Stream.of(generic.getActualTypeArguments()).forEach(argument -> declare(argument, names));
    } else if (type instanceof Class<?> plain) {
      if (plain.isEnum()) {
        Stream.of(plain.getEnumConstants())
            .forEach(constant -> names.add(constant(plain, ((Enum<?>) constant).name())));
      } else if (plain.isRecord()) {
        for (RecordComponent component : plain.getRecordComponents()) {
          if (names.add(component(component))) {
            declare(component.getGenericType(), names);
          }
        }
      } else if (plain.isSealed()) {
        Stream.of(plain.getPermittedSubclasses()).forEach(one -> declare(one, names));
      }
    }
  }

  private static void find(Type type, Object json, Set<String> names) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      Iterable<?> values = json instanceof Map<?, ?> map ? map.values() : (List<?>) json;
      values.forEach(value -> find(arguments[arguments.length - 1], value, names));
    } else if (type instanceof Class<?> plain && plain.isEnum()) {
      names.add(constant(plain, (String) json));
    } else if (type instanceof Class<?> plain
        && plain.isRecord()
        && json instanceof Map<?, ?> map) {
      for (RecordComponent component : plain.getRecordComponents()) {
        Object value = map.get(component.getName());
        if (value != null && !value.equals(List.of()) && !value.equals(Map.of())) {
          names.add(component(component));
          find(component.getGenericType(), value, names);
        }
      }
    }
  }

  private static String constant(Class<?> type, String name) {
    return "constant " + brief(type) + "." + name;
  }

  private static String component(RecordComponent component) {
    return "component "
        + brief(component.getDeclaringRecord())
        + "."
        + component.getName()
        + " "
        + brief(component.getGenericType());
  }

  /** Without packages, which are not stored. */
  private static String brief(Type type) {
    return type.getTypeName().replaceAll("\\b[a-z0-9]+\\.", "").replace('$', '.');
  }
}
