package io.hpmon.cli;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.cli.source.DeployedStack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which deployed stack a command works on. */
final class StackOption {
  private static final String USUAL = "hyperpod-monitor";

  @Option(
      names = "--stack",
      paramLabel = "NAME",
      description = "The deployed stack (default: " + USUAL + ").")
  private @Nullable String name;

  boolean given() {
    return name != null;
  }

  DeployedStack find(Hpmon root) {
    return DeployedStack.find(root.aws(), requireNonNullElse(name, USUAL));
  }
}
