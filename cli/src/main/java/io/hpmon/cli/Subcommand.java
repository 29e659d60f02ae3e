package io.hpmon.cli;

import static java.util.Objects.requireNonNull;

import io.hpmon.cli.view.Terminal;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command shares: the global options and the terminal. */
abstract class Subcommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  Hpmon root() {
    return (Hpmon) requireNonNull(spec).root().userObject();
  }

  Terminal terminal() {
    return root().terminal;
  }

  /** Prints the result in the format that was asked for. */
  void result(Supplier<Object> json, Runnable text) {
    if (root().json()) {
      terminal().json(json.get());
    } else {
      text.run();
    }
  }
}
