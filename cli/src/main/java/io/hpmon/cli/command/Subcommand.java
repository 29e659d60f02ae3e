package io.hpmon.cli.command;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.Terminal;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command shares: the global options and the terminal. */
@Internal
public abstract class Subcommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  protected RootCommand root() {
    return (RootCommand) requireNonNull(spec).root().userObject();
  }

  protected Terminal terminal() {
    return root().terminal;
  }

  /** Tells the user about stored items that the command had to skip. */
  protected void noteUnreadableItems(DeployedStack stack) {
    stack.unreadableItemsNote().ifPresent(note -> terminal().note("Note: " + note));
  }

  /** Tells the user what could not be read, and returns the exit code for such a result. */
  protected int noteIfIncomplete(Observation observation) {
    observation
        .unread()
        .ifPresent(unread -> terminal().note("hpmon: the result is incomplete: " + unread));
    return observation.faults().isEmpty() ? 0 : RootCommand.EXIT_ERROR;
  }

  /** Prints the result in the format that {@code --output} chose. */
  protected void printResult(Supplier<Object> json, Runnable text) {
    if (root().json()) {
      terminal().json(json.get());
    } else {
      text.run();
    }
  }

  /** Prints a result whose text form is a message. */
  protected void printMessage(Object json, String text) {
    printResult(() -> json, () -> terminal().lines(text));
  }

  /**
   * Prints a line below a result in text, or to standard error if a program will read the result.
   */
  protected void printRemark(String text) {
    if (root().json() || root().csv()) {
      terminal().note("Note: " + text);
    } else {
      terminal().lines(text);
    }
  }

  protected void printTables(List<Table> tables) {
    printResult(() -> Table.json(tables), () -> tables.forEach(terminal()::table));
  }
}
