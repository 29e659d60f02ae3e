package io.hpmon.cli.cost;

import io.hpmon.Internal;
import io.hpmon.cli.command.AccountOptions;
import io.hpmon.cli.command.ParameterOptions;
import io.hpmon.cli.command.StackOption;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.EmbeddedMonitor;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.support.Time;
import java.time.Instant;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that reads the ledger of a deployed stack, of saved files or of the demo. */
@Internal
public abstract class LedgerCommand extends Subcommand {
  @Mixin private StackOption stack = new StackOption();

  @Option(names = "--demo", description = "Use the built-in demo account instead of a stack.")
  protected boolean demo;

  @Mixin protected AccountOptions saved = new AccountOptions();

  /** Rejects invalid options before anything is read. */
  void validate(Instant now) {}

  protected abstract void show(Observation observation);

  @Override
  public final Integer call() {
    if (saved.readsSavedFiles()) {
      return showSaved();
    } else if (saved.setsTimeOrParameters()) {
      throw new Problem("--at and --parameter need --from");
    }
    Instant now = Time.SYSTEM.now();
    validate(now);
    if (demo && stack.given()) {
      throw new Problem("choose one of --stack and --demo");
    } else if (demo) {
      show(
          new EmbeddedMonitor(new ParameterOptions().settingsOffline(), mail -> {})
              .play(new DemoAccount(now), now));
    } else {
      DeployedStack deployed = stack.find(root());
      show(deployed.observe(now, terminal()::progress));
      noteUnreadableItems(deployed);
    }
    return 0;
  }

  private int showSaved() {
    saved.requireOneSource(stack.given(), demo);
    Observation observation = saved.observe(root());
    int exitCode = noteIfIncomplete(observation);
    validate(observation.now());
    show(observation);
    return exitCode;
  }
}
