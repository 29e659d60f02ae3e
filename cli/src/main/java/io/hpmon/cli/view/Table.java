package io.hpmon.cli.view;

import io.hpmon.model.Fields;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows under headings, from which the text, the JSON and the report's HTML are all made. */
public final class Table {
  private final String title;
  private final String key;
  private final List<String> headings;
  private final List<List<Cell>> rows = new ArrayList<>();
  private final Set<String> jsonOnly = new HashSet<>(Set.of("Arn"));

  /** {@code key} names the table in JSON, where "Reclaim time" becomes {@code reclaimTime}. */
  public Table(String title, String key, String... headings) {
    this.title = title;
    this.key = key;
    this.headings = List.of(headings);
  }

  public static Map<String, Object> json(List<Table> tables) {
    var json = new LinkedHashMap<String, Object>();
    tables.forEach(table -> json.put(table.key, table.rows.stream().map(table::fields).toList()));
    return json;
  }

  /** Each value is a {@link Cell}, or anything that prints. */
  public void row(@Nullable Object... values) {
    rows.add(
        Stream.of(values)
            .map(value -> value instanceof Cell cell ? cell : Cell.of(value, Cell.Tone.PLAIN))
            .toList());
  }

  /** Leaves columns out of what people see. */
  public Table hiding(String... columns) {
    jsonOnly.addAll(List.of(columns));
    return this;
  }

  /** People need the scope only where there are several. */
  Table scoped(boolean many) {
    return many ? this : hiding("Scope");
  }

  public String title() {
    return title;
  }

  public List<String> headings() {
    return shown(headings);
  }

  public List<List<Cell>> rows() {
    return rows.stream().map(this::shown).toList();
  }

  private <T> List<T> shown(List<T> row) {
    return IntStream.range(0, row.size())
        .filter(column -> !jsonOnly.contains(headings.get(column)))
        .mapToObj(row::get)
        .toList();
  }

  private Map<String, Object> fields(List<Cell> row) {
    var fields = new Fields();
    for (int column = 0; column < row.size(); column++) {
      String name =
          Pattern.compile(" (\\w)")
              .matcher(headings.get(column).toLowerCase(Locale.ROOT))
              .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
      fields.put(name, row.get(column).value());
    }
    return fields.toMap();
  }
}
