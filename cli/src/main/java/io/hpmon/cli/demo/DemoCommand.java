package io.hpmon.cli.demo;

import io.hpmon.Internal;
import io.hpmon.cli.command.ParameterOptions;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.cost.CostTables;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.EmbeddedMonitor;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Views;
import io.hpmon.delivery.Headline;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Words;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description =
        "Run the monitor on three simulated weeks of a built-in demo account. Needs no AWS"
            + " account.")
@Internal
public final class DemoCommand extends Subcommand {
  @Option(names = "--full", description = "Print every mail as it would be sent.")
  private boolean full;

  @Mixin private ParameterOptions parameters = new ParameterOptions();

  @Override
  public Integer call() {
    var demo = new DemoAccount(Time.SYSTEM.now());
    var mails = new ArrayList<String>();
    var monitor = new EmbeddedMonitor(parameters.settingsOffline(), mails::add);
    terminal()
        .note(
            "Simulating three weeks of a built-in demo account. Nothing is read from AWS, and"
                + " nothing is sent.");
    Observation played = monitor.play(demo, demo.end());
    printResult(
        () -> new Fields().put("alerts", played.events()).put("messages", mails.size()).toMap(),
        () -> {
          if (full) {
            mails.forEach(terminal()::lines);
          } else {
            printTimeline(played);
          }
          printSummary(played, monitor.digest(played), mails.size());
        });
    return 0;
  }

  /**
   * Prints a line for each alert. It adds the summary and next steps to the first alert of each
   * type that people receive, and to the 24-hour expiry warning. Routine node faults are left out,
   * because there are so many of them.
   */
  private void printTimeline(Observation played) {
    var explained = new HashSet<AlertType>();
    for (Alert alert : played.alerts()) {
      if (alert.reason() == HoldReason.REPAIRING) {
        continue;
      }
      Finding finding = alert.finding();
      terminal().line(Words.when(alert.time(), played.zone()) + "  ", Views.headline(alert));
      if (alert.attention().told()
          && alert.state() != Alert.State.RESOLVED
          && (explained.add(finding.type())
              || (finding.type() == AlertType.RESERVATION_EXPIRING
                  && "24h".equals(finding.details().get("stage"))))) {
        var text = new StringBuilder(finding.summary().indent(4));
        finding
            .nextSteps()
            .forEach(step -> text.append("    > " + step.replace("\n", "\n      ") + "\n"));
        terminal().lines(text.toString());
      }
    }
  }

  private void printSummary(Observation played, Alert digest, int messages) {
    long held =
        played.alerts().stream().filter(alert -> alert.attention() == Attention.DIGEST).count();
    terminal().lines("\nOne digest for the whole three weeks:\n");
    terminal().lines(Headline.of(digest) + "\n" + digest.finding().summary().indent(4));
    Instant from = played.now().minus(Duration.ofDays(20));
    var costs = new CostTables(played.ledger().get().lines(from, played.now()), false);
    terminal().table(costs.plans("The cost, as hpmon cost shows it"));
    terminal()
        .lines(
            Words.count(played.alerts().size(), "alert")
                + " became "
                + Words.count(messages, "message")
                + (held == 0 ? "." : ", and " + held + " were held for the digest.")
                + (full ? "" : " To read each mail: hpmon demo --full"));
  }
}
