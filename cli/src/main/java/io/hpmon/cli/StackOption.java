package io.hpmon.cli;

import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.DeployedStack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which deployed stack a command works on. */
final class StackOption {
  private static final String USUAL = "hyperpod-monitor";

  @Option(
      names = "--stack",
      paramLabel = "NAME",
      description = "The deployed stack (default: that of samconfig.toml, or " + USUAL + ").")
  private @Nullable String name;

  boolean given() {
    return name != null;
  }

  DeployedStack find(Hpmon root) {
    AwsSession aws = root.aws();
    return DeployedStack.find(aws, name != null ? name : aws.samConfig().stackName().orElse(USUAL));
  }
}
