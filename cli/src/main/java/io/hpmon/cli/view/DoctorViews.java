package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.cli.source.Doctor;
import io.hpmon.cli.view.Cell.Tone;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The doctor's findings as a table. */
@Internal
public final class DoctorViews {
  private DoctorViews() {}

  public static Table checks(List<Doctor.Check> checks) {
    var rows =
        new OutputTable<>(
            "Checks", "checks", Output.CheckRow.class, "Check", "Result", "Detail", "Command");
    for (Doctor.Check check : checks) {
      String result = check.verdict().name().toLowerCase(Locale.ROOT);
      rows.add(
          new Output.CheckRow(check.name(), result, check.detail(), check.command()),
          Map.of("result", Cell.of(result, tone(check.verdict()))));
    }
    return rows.table().hiding("Command");
  }

  private static Tone tone(Doctor.Verdict verdict) {
    return switch (verdict) {
      case OK -> Tone.GOOD;
      case NOTE -> Tone.WARNING;
      case PROBLEM -> Tone.CRITICAL;
    };
  }
}
