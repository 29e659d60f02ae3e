package io.hpmon.cli.command;

import io.hpmon.Internal;
import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.DeployedStack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which deployed stack a command works on. */
@Internal
public final class StackOption {
  private static final String DEFAULT_NAME = "hyperpod-monitor";

  @Option(
      names = "--stack",
      paramLabel = "NAME",
      description =
          "The deployed stack (default: that of samconfig.toml, or " + DEFAULT_NAME + ").")
  private @Nullable String name;

  public boolean given() {
    return name != null;
  }

  public DeployedStack find(RootCommand root) {
    AwsSession aws = root.aws();
    return DeployedStack.find(
        aws, name != null ? name : aws.samConfig().stackName().orElse(DEFAULT_NAME));
  }
}
