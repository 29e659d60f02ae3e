package io.hpmon.cli.stack;

import io.hpmon.Internal;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Doctor;
import io.hpmon.cli.view.Cell;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.model.Fields;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Check whether an alert would reach anyone.",
    footer = "%nExits 0 if it would, and 1 if something must be fixed.")
@Internal
public final class DoctorCommand extends StackCommand {
  @Override
  int call(DeployedStack stack, Instant now) {
    List<Doctor.Check> checks =
        new Doctor(stack, stack.observe(now, terminal()::progress)).examine();
    boolean healthy = checks.stream().noneMatch(check -> check.verdict() == Doctor.Verdict.PROBLEM);
    Table table =
        new TableBuilder<Doctor.Check>("Checks", "checks")
            .column("Check", "check", Doctor.Check::name)
            .column("Result", "result", check -> verdict(check.verdict()))
            .column("Detail", "detail", Doctor.Check::detail)
            .jsonOnly("command", Doctor.Check::command)
            .build(checks);
    printResult(
        () -> new Fields().put("healthy", healthy).putAll(Table.json(List.of(table))).toMap(),
        () -> {
          terminal().table(table);
          // Commands are printed below the table, because a wrapped command cannot be pasted.
          for (Doctor.Check check : checks) {
            if (check.command() != null) {
              terminal().lines("To fix " + check.name() + ":\n" + check.command() + "\n");
            }
          }
        });
    return healthy ? 0 : 1;
  }

  private static Cell verdict(Doctor.Verdict verdict) {
    Tone tone =
        switch (verdict) {
          case OK -> Tone.GOOD;
          case NOTE -> Tone.WARNING;
          case PROBLEM -> Tone.CRITICAL;
        };
    return Cell.of(verdict.name().toLowerCase(Locale.ROOT), tone);
  }
}
