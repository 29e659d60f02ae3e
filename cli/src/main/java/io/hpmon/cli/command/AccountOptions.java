package io.hpmon.cli.command;

import io.hpmon.Internal;
import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.Connection;
import io.hpmon.cli.source.EmbeddedMonitor;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.SavedCapture;
import io.hpmon.cli.source.SavedOutput;
import io.hpmon.cli.source.capture.Capture;
import io.hpmon.cli.view.Terminal;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import io.hpmon.support.Time;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Chooses what a command without a stack polls: the live account, or saved files. */
@Internal
public final class AccountOptions {
  @Option(
      names = "--from",
      arity = "1..*",
      paramLabel = "FILE_OR_FOLDER",
      description =
          "Read saved files instead of AWS: a folder from hpmon capture, or the JSON of aws"
              + " sagemaker list-* and describe-* and of aws ec2 describe-capacity-reservations.")
  private List<Path> from = new ArrayList<>();

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description =
          "Use this as the current time, such as 2027-03-01T09:00Z (default: now, or the time of"
              + " the capture).")
  private @Nullable Instant at;

  @Mixin private ParameterOptions parameters = new ParameterOptions();

  /** Set by {@link #observe} if {@code --from} names a capture. */
  private @Nullable Capture capture;

  public boolean readsSavedFiles() {
    return !from.isEmpty();
  }

  /** For a command that can also read a stack or the demo. */
  public void requireOneSource(boolean stackGiven, boolean demo) {
    if (Collections.frequency(List.of(stackGiven, demo, readsSavedFiles()), true) > 1) {
      throw new Problem("choose one of --stack, --from and --demo");
    }
  }

  public boolean setsTimeOrParameters() {
    return at != null || parameters.anyGiven();
  }

  public Instant now() {
    return at != null ? at : Time.SYSTEM.now();
  }

  public EmbeddedMonitor offlineMonitor() {
    return new EmbeddedMonitor(parameters.settingsOffline(), mail -> {});
  }

  public Observation observe(RootCommand root) {
    if (readsSavedFiles()) {
      capture = SavedCapture.read(from).orElse(null);
      return capture == null
          ? offlineMonitor().saved(SavedOutput.read(from, root.terminal::note), now())
          : replay(capture, root.terminal);
    }
    var monitor = new EmbeddedMonitor(parameters.settings(), mail -> {});
    AwsSession aws = root.aws();
    var scope = new Scope(aws.caller().account(), aws.region());
    root.terminal.progress("Reading " + scope.id() + "...");
    return monitor.live(aws.clients(), scope, now());
  }

  /**
   * Connects to what {@link #observe} has read, for more lookups. Empty for saved output of the AWS
   * CLI, which cannot answer them.
   */
  public Optional<Connection> connect(RootCommand root, Scope scope) {
    return readsSavedFiles()
        ? Optional.ofNullable(capture).map(Connection::to)
        : Optional.of(Connection.live(root.aws().clients(), scope));
  }

  private Observation replay(Capture captured, Terminal terminal) {
    parameters.fallBackOn(captured.parameters());
    var monitor = new EmbeddedMonitor(parameters.settings(), mail -> {});
    if (at == null) {
      terminal.note(
          "Note: this is the result for "
              + Words.utc(captured.at())
              + ", when the capture was taken. Use --at for another time.");
    }
    return monitor.replay(captured, at == null ? captured.at() : at);
  }
}
