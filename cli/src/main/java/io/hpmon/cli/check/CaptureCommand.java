package io.hpmon.cli.check;

import io.hpmon.Internal;
import io.hpmon.aws.Clients;
import io.hpmon.cli.command.ParameterOptions;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.plan.PlanLookups;
import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.Connection;
import io.hpmon.cli.source.EmbeddedMonitor;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.capture.Capture;
import io.hpmon.cli.source.capture.CaptureFolder;
import io.hpmon.cli.source.capture.Recorder;
import io.hpmon.cli.source.redact.Redactor;
import io.hpmon.model.Fields;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.reserved.ReservedBlock;
import io.hpmon.support.Time;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "capture",
    description =
        "Save every reply that hpmon check reads from AWS, so that check --from FOLDER gives the"
            + " same alerts later. It changes nothing in AWS.")
@Internal
public final class CaptureCommand extends Subcommand {
  @Parameters(paramLabel = "FOLDER", description = "A new or empty folder for the files.")
  private Path folder = Path.of("");

  @Option(
      names = "--redact",
      description =
          "Replace account ids, names, ids and free text, so that you can attach the folder to a"
              + " bug report. Times, counts and prices are kept.")
  private boolean redact;

  @Mixin private ParameterOptions parameters = new ParameterOptions();

  @Override
  public Integer call() {
    var monitor = new EmbeddedMonitor(parameters.settings(), mail -> {});
    requireEmptyFolder();
    AwsSession aws = root().aws();
    var scope = new Scope(aws.caller().account(), aws.region());
    terminal().progress("Reading " + scope.id() + "...");
    var recorder = new Recorder();
    Instant now = Time.SYSTEM.now().truncatedTo(ChronoUnit.SECONDS);
    try {
      Observation observation = monitor.live(aws.clients().through(recorder::around), scope, now);
      lookUpTheRest(aws.clients().through(recorder::around), scope, observation);
      observation
          .unread()
          .ifPresent(unread -> terminal().note("Note: the capture shows that hpmon " + unread));
    } finally {
      // Replies that make the poll fail are the most useful ones for a bug report.
      var capture = new Capture(scope, now, parameters.given(), false, recorder.calls());
      save(redact ? Redactor.redact(capture) : capture);
    }
    return 0;
  }

  private void requireEmptyFolder() {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      try (Stream<Path> files = Files.list(folder)) {
        if (files.findAny().isPresent()) {
          throw new Problem(folder + " is not empty. Give a new or empty folder");
        }
      }
    } catch (FileAlreadyExistsException e) {
      throw new Problem(e.getFile() + " is not a folder. Give a new or empty folder");
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  /** Makes the lookups that {@code check} and {@code plan} make after the poll. */
  private static void lookUpTheRest(Clients clients, Scope scope, Observation observation) {
    try (var lookups = new PlanLookups(Connection.live(clients, scope), scope)) {
      lookups.offers(OfferSearch.plans(observation), observation.now());
      for (Reserved reserved : ReservedBlock.owners(observation.states()).keySet()) {
        if (!hasEnded(reserved, observation.now())) {
          lookups.workloads(reserved);
        }
      }
    }
  }

  private static boolean hasEnded(Reserved reserved, Instant now) {
    return reserved.lastBlock().map(block -> block.end()).filter(now::isAfter).isPresent();
  }

  private void save(Capture capture) {
    try {
      new CaptureFolder(folder).write(capture);
    } catch (IOException e) {
      throw cannotWrite(e);
    }
    String privacy =
        capture.redacted()
            ? "Account ids, names, ids and free text are replaced. The Region, times, counts and"
                + " prices are kept. Read the files before you share them."
            : "The files have your account id and the names of your resources. For a bug report,"
                + " capture again with --redact.";
    printMessage(
        new Fields()
            .put("folder", folder.toString())
            .put("calls", capture.calls().size())
            .put("redacted", capture.redacted())
            .put("at", capture.at())
            .toMap(),
        String.join(
            "\n",
            "Saved " + Words.count(capture.calls().size(), "call") + " to AWS in " + folder + ".",
            privacy,
            "To see the alerts, run: "
                + Text.command(List.of("hpmon", "check", "--from", folder.toString()))));
  }

  private Problem cannotWrite(IOException error) {
    return new Problem("cannot write to " + folder + ": " + Problem.reason(error));
  }
}
