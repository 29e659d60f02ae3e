package io.hpmon.cli;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.CapacityCalendar;
import picocli.CommandLine.Command;

@Command(
    name = "calendar",
    description =
        "Write an iCalendar file with each block's start, reclaim time and extension deadline.")
final class CalendarCommand extends DocumentCommand {
  @Override
  String render(Observation seen) {
    return CapacityCalendar.ics(seen);
  }
}
