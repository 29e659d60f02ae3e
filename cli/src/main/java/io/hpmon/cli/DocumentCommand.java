package io.hpmon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.support.Time;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that makes one file from a stack, the live account, saved files or the demo. */
abstract class DocumentCommand extends Subcommand {
  @Option(
      names = "--stack",
      paramLabel = "NAME",
      description = "Use what this deployed stack knows.")
  private @Nullable String stack;

  @Option(names = "--demo", description = "Use the built-in account.")
  private boolean demo;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write here, in place of standard output.")
  private @Nullable Path out;

  @Mixin private AccountOptions account = new AccountOptions();

  abstract String render(Observation seen);

  @Override
  public final Integer call() {
    if (root().json()) {
      throw new Problem(
          "this command has no JSON form: leave out --output json, or use hpmon status or check");
    }
    Observation seen = observe();
    // An empty page or calendar would say that nothing is reserved.
    if (!seen.faults().isEmpty()
        && seen.states().stream().allMatch(state -> state.reserved().isEmpty())) {
      throw new Problem(seen.unread().orElseThrow());
    }
    String document = render(seen);
    if (out == null) {
      terminal().out().print(document);
    } else {
      write(out, document);
    }
    seen.unread()
        .ifPresent(unread -> terminal().note("hpmon: the result is incomplete: " + unread));
    return seen.faults().isEmpty() ? 0 : Hpmon.COULD_NOT;
  }

  private Observation observe() {
    if (Stream.of(stack != null, demo, !account.from.isEmpty()).filter(chosen -> chosen).count()
        > 1) {
      throw new Problem("choose one of --stack, --from and --demo");
    }
    if (stack != null) {
      if (account.at != null || account.parameters.any()) {
        throw new Problem(
            "--at and --parameter do not go with --stack, which has its own time and parameters");
      }
      DeployedStack deployed = DeployedStack.find(root().aws(), stack);
      Observation seen = deployed.observe(Time.SYSTEM.now(), terminal()::progress);
      deployed.passedOver().ifPresent(note -> terminal().note("Note: " + note));
      return seen;
    }
    Instant now = account.now();
    return demo ? account.monitor().play(new DemoAccount(now), now) : account.observe(root());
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
