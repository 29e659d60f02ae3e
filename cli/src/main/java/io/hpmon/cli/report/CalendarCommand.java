package io.hpmon.cli.report;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.CapacityCalendar;
import picocli.CommandLine.Command;

@Command(
    name = "calendar",
    description =
        "Write an iCalendar file with each block's start, reclaim time and extension deadline.")
@Internal
public final class CalendarCommand extends DocumentCommand {
  @Override
  String render(Observation observation) {
    return CapacityCalendar.ics(observation);
  }
}
