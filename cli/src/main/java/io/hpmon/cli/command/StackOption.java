package io.hpmon.cli.command;

import io.hpmon.Internal;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.SamConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which deployed stack a command works on. */
@Internal
public final class StackOption {
  @Option(
      names = {"--stack", "--stack-name"},
      paramLabel = "NAME",
      description =
          "The deployed stack (default: the one in samconfig.toml, or "
              + SamConfig.DEFAULT_STACK
              + ").")
  private @Nullable String name;

  public boolean given() {
    return name != null;
  }

  public DeployedStack find(RootCommand root) {
    return root.stack(name);
  }
}
