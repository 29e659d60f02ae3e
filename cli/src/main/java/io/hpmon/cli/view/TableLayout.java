package io.hpmon.cli.view;

import io.hpmon.model.Text;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits a table into a width: as it is, with cells wrapped, or with each row as a list. */
final class TableLayout {
  private static final String GAP = "  ";

  /**
   * To stay readable, a wrapped cell gets at least this width or a third of its length, whichever
   * is less.
   */
  private static final int READABLE_WIDTH = 24;

  private final List<List<Cell>> rows = new ArrayList<>();
  private final int width;
  private final BiFunction<String, Cell.Tone, String> paint;

  TableLayout(Table table, int width, BiFunction<String, Cell.Tone, String> paint) {
    this.width = width;
    this.paint = paint;
    rows.add(
        table.headings().stream()
            .map(heading -> Cell.of(heading.toUpperCase(Locale.ROOT), Cell.Tone.PLAIN))
            .toList());
    for (List<Cell> row : table.rows()) {
      rows.add(row.stream().map(cell -> Cell.of(shown(cell.text()), cell.tone())).toList());
    }
  }

  /**
   * A letter and its accent may be two chars. Composed, they count as the one column that they
   * take.
   */
  private static String shown(String text) {
    return Normalizer.normalize(Text.line(text), Normalizer.Form.NFC);
  }

  List<String> lines() {
    int[] widths = widest(String::length);
    int[] minimums = widest(TableLayout::narrowest);
    int excess = IntStream.of(widths).sum() + widths.length * GAP.length() - width;
    for (; excess > 0; excess--) {
      Optional<Integer> roomiest =
          IntStream.range(0, widths.length)
              .boxed()
              .filter(column -> widths[column] > minimums[column])
              .max(Comparator.comparing(column -> widths[column] - minimums[column]));
      if (roomiest.isEmpty()) {
        return rowsAsLists();
      }
      widths[roomiest.get()]--;
    }
    return rows.stream().flatMap(row -> lines(row, widths).stream()).toList();
  }

  private List<String> rowsAsLists() {
    List<Cell> headings = rows.get(0);
    int left =
        Math.min(
            headings.stream().mapToInt(cell -> cell.text().length()).max().orElse(1),
            Math.max(1, width / 3));
    int[] widths = {left, Math.max(1, width - left - 2 * GAP.length())};
    var lines = new ArrayList<String>();
    for (List<Cell> row : rows.subList(1, rows.size())) {
      if (!lines.isEmpty()) {
        lines.add("");
      }
      for (int column = 0; column < row.size(); column++) {
        if (!row.get(column).text().equals("-")) {
          lines.addAll(lines(List.of(headings.get(column), row.get(column)), widths));
        }
      }
    }
    return lines;
  }

  private List<String> lines(List<Cell> row, int[] widths) {
    List<List<String>> cells =
        IntStream.range(0, row.size())
            .mapToObj(column -> wrapped(row.get(column).text(), widths[column]))
            .toList();
    var lines = new ArrayList<String>();
    for (int index = 0; index < cells.stream().mapToInt(List::size).max().orElse(0); index++) {
      var line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        String text = index < cells.get(column).size() ? cells.get(column).get(index) : "";
        line.append(GAP)
            .append(text.isEmpty() ? "" : paint.apply(text, row.get(column).tone()))
            .append(" ".repeat(Math.max(0, widths[column] - text.length())));
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }

  private int[] widest(ToIntFunction<String> measure) {
    return IntStream.range(0, rows.get(0).size())
        .map(
            column ->
                rows.stream().map(row -> row.get(column).text()).mapToInt(measure).max().orElse(0))
        .toArray();
  }

  private static int narrowest(String text) {
    return Math.max(
        Math.min(READABLE_WIDTH, text.length() / 3),
        Stream.of(text.split(" ", -1)).mapToInt(String::length).max().orElse(0));
  }

  /** Breaks at spaces, and inside a word only if the word is longer than a line. */
  private static List<String> wrapped(String text, int width) {
    return text.length() <= width
        ? List.of(text)
        : Pattern.compile("\\S.{0," + (width - 1) + "}(?= |$)|\\S{" + width + "}")
            .matcher(text)
            .results()
            .map(line -> line.group().stripTrailing())
            .toList();
  }
}
