package io.hpmon.cli;

import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.EmbeddedMonitor;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.SavedOutput;
import io.hpmon.model.Scope;
import io.hpmon.support.Time;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which account a command polls for itself: the live one, or saved files. */
final class AccountOptions {
  @Option(
      names = "--from",
      arity = "1..*",
      paramLabel = "FILE_OR_FOLDER",
      description =
          "JSON saved from aws sagemaker list-* and describe-*, in place of the live account.")
  List<Path> from = new ArrayList<>();

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "Judge as of this time, such as 2027-03-01T09:00Z, in place of now.")
  @Nullable Instant at;

  @Mixin ParameterOptions parameters = new ParameterOptions();

  Instant now() {
    return at != null ? at : Time.SYSTEM.now();
  }

  EmbeddedMonitor monitor() {
    return new EmbeddedMonitor(parameters.settings(), mail -> {});
  }

  Observation observe(Hpmon root) {
    EmbeddedMonitor monitor = monitor();
    if (!from.isEmpty()) {
      return monitor.saved(SavedOutput.read(from, root.terminal::note), now());
    }
    AwsSession aws = root.aws();
    var scope = new Scope(aws.caller().account(), aws.region());
    root.terminal.progress("Reading " + scope.id() + "...");
    return monitor.live(aws.clients(), scope, now());
  }
}
