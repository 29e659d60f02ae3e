package io.hpmon.cli;

import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.EmbeddedMonitor;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Views;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.Words;
import io.hpmon.support.Time;
import java.util.HashSet;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description =
        "Play three weeks of a built-in account through the real poll cycle. Needs no AWS account.")
final class DemoCommand extends Subcommand {
  @Option(names = "--full", description = "Print every mail as it would be sent.")
  private boolean full;

  @Mixin private ParameterOptions parameters = new ParameterOptions();

  @Override
  public Integer call() {
    var demo = new DemoAccount(Time.SYSTEM.now());
    var monitor =
        new EmbeddedMonitor(
            parameters.settings(), full && !root().json() ? terminal()::lines : mail -> {});
    terminal()
        .note(
            "Playing three weeks of a built-in account. Nothing is read from AWS, and nothing is"
                + " sent.");
    Observation played = monitor.play(demo, demo.end());
    result(
        () -> Map.of("alerts", played.events()),
        () -> {
          if (!full) {
            timeline(played);
          }
        });
    return 0;
  }

  /** The first alert of each type is spelt out, and so is the day's warning before an expiry. */
  private void timeline(Observation played) {
    var told = new HashSet<AlertType>();
    for (Alert alert : played.alerts()) {
      Finding finding = alert.finding();
      terminal().line(Words.when(alert.time(), played.zone()) + "  ", Views.headline(alert));
      if (alert.state() != Alert.State.RESOLVED
          && (told.add(finding.type())
              || (finding.type() == AlertType.RESERVATION_EXPIRING
                  && "24h".equals(finding.details().get("stage"))))) {
        terminal()
            .lines(
                finding.summary().indent(4)
                    + finding.nextSteps().stream()
                        .map(step -> "    > " + step.replace("\n", "\n      ") + "\n")
                        .collect(Collectors.joining()));
      }
    }
    terminal()
        .lines(
            "\n"
                + Words.count(played.alerts().size(), "alert")
                + ". To read each as its mail: hpmon demo --full");
  }
}
