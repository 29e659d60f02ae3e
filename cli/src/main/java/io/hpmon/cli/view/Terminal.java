package io.hpmon.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.model.Text;
import io.hpmon.support.Json;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Standard output and error. Control characters are removed from what is printed, so that a name
 * from AWS cannot send escape codes to the terminal.
 *
 * @param width how many columns a table may take
 */
public record Terminal(
    PrintWriter out, PrintWriter err, boolean interactive, boolean colour, int width) {
  public Terminal(PrintWriter out, PrintWriter err, boolean interactive, boolean colour) {
    this(out, err, interactive, colour, Integer.MAX_VALUE);
  }

  public static Terminal system() {
    boolean interactive = isTerminal();
    boolean colour =
        interactive
            && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(System.getenv("TERM"));
    return new Terminal(
        writer(FileDescriptor.out),
        writer(FileDescriptor.err),
        interactive,
        colour,
        width(interactive));
  }

  public void lines(String text) {
    Stream.of(text.split("\n", -1)).map(Text::line).forEach(out::println);
  }

  public void line(String prefix, Cell cell) {
    out.println(Text.line(prefix) + painted(Text.line(cell.text()), cell.tone()));
  }

  public void json(Object value) {
    // The JSON writer escapes only characters below U+0020, so other unsafe ones are escaped here.
    Pattern notAscii = Pattern.compile("[^\\x00-~]");
    // Line by line, so that a large result is not copied several times.
    Json.pretty(value)
        .lines()
        .map(line -> notAscii.matcher(line).replaceAll(found -> escapedIfHarmful(found.group())))
        .forEach(line -> out.write(line + System.lineSeparator()));
    out.flush();
  }

  public void note(String text) {
    err.println(Text.line(text));
  }

  /** Prints only to a terminal, so that logs and pipes stay clean. */
  public void progress(String text) {
    if (interactive) {
      note(text);
    }
  }

  public void table(Table table) {
    out.println(colour ? "\033[1m" + table.title() + "\033[0m" : table.title());
    if (table.rows().isEmpty()) {
      lines("  None.\n");
      return;
    }
    new TableLayout(table, width, this::painted).lines().forEach(out::println);
    out.println();
  }

  private static String escapedIfHarmful(String letter) {
    return Text.line(letter).equals(letter)
        ? letter
        : String.format("\\\\u%04x", (int) letter.charAt(0));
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

  /** A pipe has no width, and keeps each row on one line. */
  private static int width(boolean interactive) {
    String columns = System.getenv().getOrDefault("COLUMNS", "");
    if (columns.matches("[1-9]\\d{0,4}")) {
      return Integer.parseInt(columns);
    }
    return interactive
        ? CommandSpec.create().usageMessage().autoWidth(true).width()
        : Integer.MAX_VALUE;
  }

  private static PrintWriter writer(FileDescriptor descriptor) {
    return new PrintWriter(new OutputStreamWriter(new FileOutputStream(descriptor), UTF_8), true);
  }

  /**
   * JDK 22 to 24 return a console even when output is redirected. Console.isTerminal tells the two
   * apart, and is called by reflection because JDK 17 lacks it.
   */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }
}
