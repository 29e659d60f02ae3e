package io.hpmon.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.model.Text;
import io.hpmon.support.Json;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Standard output and error. Whatever is printed through here cannot drive the terminal. */
public record Terminal(PrintWriter out, PrintWriter err, boolean interactive, boolean colour) {
  public static Terminal system() {
    boolean interactive = attached();
    boolean colour =
        interactive
            && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(System.getenv("TERM"));
    return new Terminal(
        writer(FileDescriptor.out), writer(FileDescriptor.err), interactive, colour);
  }

  public void lines(String text) {
    Stream.of(text.split("\n", -1)).map(Text::line).forEach(out::println);
  }

  public void line(String lead, Cell cell) {
    out.println(Text.line(lead) + painted(Text.line(cell.text()), cell.tone()));
  }

  public void json(Object value) {
    // JSON escapes only the first 32 control characters.
    out.println(
        Pattern.compile("[\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069]")
            .matcher(Json.pretty(value))
            .replaceAll(found -> String.format("\\\\u%04x", (int) found.group().charAt(0))));
  }

  public void note(String text) {
    err.println(Text.line(text));
  }

  /** Only for someone who is watching. */
  public void progress(String text) {
    if (interactive) {
      note(text);
    }
  }

  public void table(Table table) {
    out.println(colour ? "\033[1m" + table.title() + "\033[0m" : table.title());
    var rows = new ArrayList<>(table.rows());
    if (rows.isEmpty()) {
      lines("  None.\n");
      return;
    }
    rows.add(
        0,
        table.headings().stream()
            .map(heading -> Cell.of(heading.toUpperCase(Locale.ROOT), Cell.Tone.PLAIN))
            .toList());
    int[] widths =
        IntStream.range(0, table.headings().size())
            .map(
                column ->
                    rows.stream().mapToInt(row -> row.get(column).text().length()).max().orElse(0))
            .toArray();
    for (List<Cell> row : rows) {
      var line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        Cell cell = row.get(column);
        line.append("  ")
            .append(painted(Text.line(cell.text()), cell.tone()))
            .append(" ".repeat(widths[column] - cell.text().length()));
      }
      out.println(line.toString().stripTrailing());
    }
    out.println();
  }

  private String painted(String text, Cell.Tone tone) {
    String code =
        switch (tone) {
          case PLAIN -> "";
          case GOOD -> "32";
          case WARNING -> "33";
          case CRITICAL -> "1;31";
        };
    return colour && !code.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
  }

  private static PrintWriter writer(FileDescriptor descriptor) {
    return new PrintWriter(new OutputStreamWriter(new FileOutputStream(descriptor), UTF_8), true);
  }

  /** JDK 22 to 24 have a console even when output is redirected, and a method to ask it. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean attached() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }
}
