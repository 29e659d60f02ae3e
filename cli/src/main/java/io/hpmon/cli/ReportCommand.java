package io.hpmon.cli;

import io.hpmon.cli.report.Report;
import io.hpmon.cli.source.Observation;
import picocli.CommandLine.Command;

@Command(
    name = "report",
    description =
        "Write one self-contained HTML page: the capacity timeline, what is open, and what sits"
            + " idle.")
final class ReportCommand extends DocumentCommand {
  @Override
  String render(Observation seen) {
    return Report.html(seen);
  }
}
