package io.hpmon.cli;

import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Doctor;
import io.hpmon.cli.view.DoctorViews;
import io.hpmon.cli.view.Table;
import io.hpmon.model.Fields;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Check whether an alert would reach anyone.",
    footer = "%nExits 0 if it would, and 1 if something needs mending.")
final class DoctorCommand extends StackCommand {
  @Override
  int call(DeployedStack stack, Instant now) {
    List<Doctor.Check> checks =
        new Doctor(stack, stack.observe(now, terminal()::progress)).examine();
    boolean healthy = checks.stream().noneMatch(check -> check.verdict() == Doctor.Verdict.PROBLEM);
    Table table = DoctorViews.checks(checks);
    result(
        () -> new Fields().put("healthy", healthy).putAll(Table.json(List.of(table))).toMap(),
        () -> {
          terminal().table(table);
          // Outside the table, whose wrapping would keep a command from being pasted.
          checks.stream()
              .filter(check -> check.command() != null)
              .forEach(
                  check ->
                      terminal().lines("To mend " + check.name() + ":\n" + check.command() + "\n"));
        });
    return healthy ? 0 : 1;
  }
}
