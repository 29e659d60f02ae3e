package io.hpmon.cli.report;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import picocli.CommandLine.Command;

@Command(
    name = "report",
    description =
        "Write one self-contained HTML page: the capacity timeline, what is open, what sits idle,"
            + " who used the rest, and the forecast.")
@Internal
public final class ReportCommand extends DocumentCommand {
  @Override
  String render(Observation observation) {
    return Report.html(observation);
  }
}
