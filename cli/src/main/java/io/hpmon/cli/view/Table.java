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
  private record Row(List<Cell> cells, Map<String, Object> json) {}

  private final String title;
  private final String key;
  private final List<String> columnKeys;
  private final List<String> headings;
  private final List<Row> rows = new ArrayList<>();
  private final Set<String> jsonOnly = new HashSet<>(Set.of("Arn"));

  /**
   * {@code key} names the table in JSON. Each column's key is derived from its heading: "Reclaim
   * time" becomes {@code reclaimTime}. Commands use {@link TableBuilder} instead, so that a new
   * heading does not change their JSON.
   */
  public Table(String title, String key, String... headings) {
    this(title, key, Stream.of(headings).map(Table::keyOf).toList(), List.of(headings));
  }

  Table(String title, String key, List<String> columnKeys, List<String> headings) {
    this.title = title;
    this.key = key;
    this.columnKeys = columnKeys;
    this.headings = headings;
  }

  public static Map<String, Object> json(List<Table> tables) {
    var json = new LinkedHashMap<String, Object>();
    tables.forEach(table -> json.put(table.key, table.rows.stream().map(Row::json).toList()));
    return json;
  }

  /** Each value is a {@link Cell}, or anything that prints. */
  public void row(@Nullable Object... values) {
    List<Cell> cells =
        Stream.of(values)
            .map(value -> value instanceof Cell cell ? cell : Cell.of(value, Cell.Tone.PLAIN))
            .toList();
    var json = new Fields();
    for (int column = 0; column < cells.size(); column++) {
      json.put(columnKeys.get(column), cells.get(column).value());
    }
    rows.add(new Row(cells, json.toMap()));
  }

  /** Hides the columns with these headings from people. They stay in the JSON. */
  public Table hiding(String... columns) {
    jsonOnly.addAll(List.of(columns));
    return this;
  }

  public String title() {
    return title;
  }

  public List<String> headings() {
    return shown(headings);
  }

  public List<List<Cell>> rows() {
    return rows.stream().map(Row::cells).map(this::shown).toList();
  }

  private <T> List<T> shown(List<T> row) {
    return IntStream.range(0, row.size())
        .filter(column -> !jsonOnly.contains(headings.get(column)))
        .mapToObj(row::get)
        .toList();
  }

  static String keyOf(String heading) {
    return Pattern.compile(" (\\w)")
        .matcher(heading.toLowerCase(Locale.ROOT))
        .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
  }
}
