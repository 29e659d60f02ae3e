package io.hpmon.cli;

import io.hpmon.cli.source.DeployedStack;
import io.hpmon.support.Time;
import java.time.Instant;
import picocli.CommandLine.Option;

/** A command that works on a deployed stack. */
abstract class StackCommand extends Subcommand {
  @Option(
      names = "--stack",
      paramLabel = "NAME",
      defaultValue = "hyperpod-monitor",
      description = "The deployed stack (default: ${DEFAULT-VALUE}).")
  private String stack = "";

  @Override
  public final Integer call() {
    DeployedStack deployed = DeployedStack.find(root().aws(), stack);
    int code = call(deployed, Time.SYSTEM.now());
    deployed.passedOver().ifPresent(note -> terminal().note("Note: " + note));
    return code;
  }

  abstract int call(DeployedStack stack, Instant now);
}
