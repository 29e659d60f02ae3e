package io.hpmon.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.cli.command.AccountOptions;
import io.hpmon.cli.command.SelectionOptions;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.model.Reserved;
import io.hpmon.support.Time;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that makes one file from a stack, the live account, saved files or the demo. */
abstract class DocumentCommand extends Subcommand {
  @Option(
      names = {"--stack", "--stack-name"},
      paramLabel = "NAME",
      description = "Use the data that this deployed stack has stored.")
  private @Nullable String stack;

  @Option(names = "--demo", description = "Use the built-in demo account.")
  private boolean demo;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write to this file instead of standard output.")
  private @Nullable Path out;

  @Mixin private AccountOptions account = new AccountOptions();

  @Mixin private SelectionOptions only = new SelectionOptions();

  abstract String render(Observation observation);

  @Override
  public final Integer call() {
    if (root().json()) {
      throw new Problem(
          "this command has no JSON form: leave out --output json, or use hpmon status or check");
    }
    Observation observation = observe();
    // If the reads failed, an empty document would wrongly suggest that nothing is reserved.
    if (!observation.faults().isEmpty()
        && observation.states().stream().allMatch(state -> state.live(Reserved.class).isEmpty())) {
      throw new Problem(observation.unread().orElseThrow());
    }
    String document = render(observation.only(only.selection()));
    if (out == null) {
      terminal().out().print(document);
    } else {
      write(out, document);
    }
    return noteIfIncomplete(observation);
  }

  private Observation observe() {
    account.requireOneSource(stack != null, demo);
    if (stack != null || (root().namesSamConfig() && !demo && !account.readsSavedFiles())) {
      if (account.setsTimeOrParameters()) {
        throw new Problem(
            "--at and --parameter cannot be used with a stack (--stack, --config-env or"
                + " --config-file), which has its own time and parameters");
      }
      DeployedStack deployed = root().stack(stack);
      Observation observation = deployed.observe(Time.SYSTEM.now(), terminal()::progress);
      noteUnreadableItems(deployed);
      return observation;
    }
    Instant now = account.now();
    return demo
        ? account.offlineMonitor().play(new DemoAccount(now), now)
        : account.observe(root());
  }

  private void write(Path file, String document) {
    try {
      Files.write(file, document.getBytes(UTF_8));
      terminal().note("Wrote " + file);
    } catch (IOException e) {
      throw new Problem("cannot write " + file + ": " + Problem.reason(e));
    }
  }
}
