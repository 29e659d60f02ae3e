package io.hpmon.cli.stack;

import io.hpmon.cli.command.StackOption;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Problem;
import io.hpmon.model.AlertType;
import io.hpmon.support.Time;
import java.time.Instant;
import picocli.CommandLine.Mixin;

/** A command that works on a deployed stack. */
abstract class StackCommand extends Subcommand {
  @Mixin private StackOption stack = new StackOption();

  @Override
  public final Integer call() {
    DeployedStack deployed = stack.find(root());
    int code = call(deployed, Time.SYSTEM.now());
    noteUnreadableItems(deployed);
    return code;
  }

  abstract int call(DeployedStack stack, Instant now);

  /** Without this check, a mistyped alert type would match nothing and give no error. */
  static void requireKnownType(String pattern) {
    if (!AlertType.anyMatches(pattern)) {
      throw new Problem("no alert type matches " + pattern + ": docs/alerts.md lists them");
    }
  }
}
