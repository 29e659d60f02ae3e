package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds a table with one row for each item. Each column states its heading, its JSON key and how
 * to get its value, which is a {@link Cell}, any object that prints, or an {@link Optional} of
 * either.
 *
 * <p>The keys are those of {@code --output json}, so they must not change between releases. Nulls,
 * empty strings and empty lists are left out of the JSON.
 */
@Internal
public final class TableBuilder<T> {
  private record Column<T>(
      String heading, String key, boolean shown, Function<T, @Nullable Object> value) {}

  private final String title;
  private final String tableKey;
  private final List<Column<T>> columns = new ArrayList<>();

  public TableBuilder(String title, String key) {
    this.title = title;
    this.tableKey = key;
  }

  public TableBuilder<T> column(String heading, String key, Function<T, @Nullable Object> value) {
    return add(new Column<>(heading, key, true, value));
  }

  /** For a table that no command prints as JSON. The key is derived from the heading. */
  public TableBuilder<T> column(String heading, Function<T, @Nullable Object> value) {
    return column(heading, Table.keyOf(heading), value);
  }

  public TableBuilder<T> jsonOnly(String key, Function<T, @Nullable Object> value) {
    return add(new Column<>(key, key, false, value));
  }

  /** The JSON always has the scope, but people see it only if there is more than one. */
  public TableBuilder<T> scope(boolean manyScopes, Function<T, Scope> scope) {
    return add(new Column<>("Account/Region", "scope", manyScopes, item -> scope.apply(item).id()));
  }

  public Table build(Iterable<T> items) {
    var table =
        new Table(
            title,
            tableKey,
            columns.stream().map(Column::key).toList(),
            columns.stream().map(Column::heading).toList());
    columns.stream().filter(column -> !column.shown()).map(Column::heading).forEach(table::hiding);
    for (T item : items) {
      table.row(
          columns.stream()
              .map(column -> column.value().apply(item))
              .map(value -> value instanceof Optional<?> optional ? optional.orElse(null) : value)
              .toArray());
    }
    return table;
  }

  private TableBuilder<T> add(Column<T> column) {
    columns.add(column);
    return this;
  }
}
