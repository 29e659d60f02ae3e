package io.hpmon.cli.report;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import picocli.CommandLine.Command;

@Command(
    name = "report",
    description =
        "Write one self-contained HTML page: the capacity timeline, open conditions, idle capacity,"
            + " cost by cluster and team, and the forecast.")
@Internal
public final class ReportCommand extends DocumentCommand {
  @Override
  String render(Observation observation) {
    return Report.html(observation);
  }
}
