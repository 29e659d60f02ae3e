package io.hpmon.cli.view;

import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.model.Fields;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills a table from {@link Output} records, so that its headings have no say in its JSON. */
final class OutputTable<R extends Record> {
  private final Table table;

  /** Takes a heading for each component, in their order. */
  OutputTable(String title, String key, Class<R> type, String... headings) {
    List<String> keys =
        Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList();
    if (keys.size() != headings.length) {
      throw new IllegalArgumentException(
          "the table " + key + " needs a heading for each of " + keys);
    }
    table = new Table(title, key, keys, List.of(headings));
  }

  /** People see each value plainly, unless {@code shown} has a cell under its component's name. */
  void add(R row, Map<String, Cell> shown) {
    var cells = new LinkedHashMap<String, Cell>();
    for (RecordComponent component : row.getClass().getRecordComponents()) {
      cells.put(component.getName(), Cell.of(value(row, component), Tone.PLAIN));
    }
    if (!cells.keySet().containsAll(shown.keySet())) {
      throw new IllegalArgumentException(shown.keySet() + " are not all among " + cells.keySet());
    }
    cells.putAll(shown);
    table.add(List.copyOf(cells.values()), json(row));
  }

  /** Times are shown in {@code zone} too, and decimals with separators. */
  void add(R row, ZoneId zone) {
    var shown = new HashMap<String, Cell>();
    for (RecordComponent component : row.getClass().getRecordComponents()) {
      Object value = value(row, component);
      if (value instanceof Instant time) {
        shown.put(component.getName(), Cell.time(time, zone));
      } else if (value instanceof BigDecimal number) {
        shown.put(
            component.getName(),
            new Cell(
                String.format(Locale.ROOT, number.scale() == 2 ? "%,.2f" : "%,.1f", number),
                number,
                Tone.PLAIN));
      }
    }
    add(row, shown);
  }

  Table table() {
    return table;
  }

  private static Map<String, Object> json(Record row) {
    var fields = new Fields();
    for (RecordComponent component : row.getClass().getRecordComponents()) {
      Object value = value(row, component);
      fields.put(component.getName(), value instanceof Record nested ? json(nested) : value);
    }
    return fields.toMap();
  }

  private static @Nullable Object value(Record row, RecordComponent component) {
    try {
      return component.getAccessor().invoke(row);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
