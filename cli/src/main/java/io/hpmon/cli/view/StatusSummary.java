package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The last line of {@code hpmon status}, which is still on screen after the tables scroll by. */
@Internal
public final class StatusSummary {
  private StatusSummary() {}

  public static Cell of(Observation observation, int heldAlerts) {
    List<OpenCondition> open =
        observation.states().stream().flatMap(state -> state.openConditions().stream()).toList();
    // Without a recent poll, "nothing is open" must not read as "all is well".
    boolean stale =
        observation.states().stream().anyMatch(state -> state.head().overdue(observation.now()));
    String text =
        (open.isEmpty() ? "Nothing is open." : describe(open))
            + (heldAlerts == 0
                ? ""
                : " " + Words.count(heldAlerts, "alert") + " held for the digest.")
            + (stale ? " There is no recent poll: run hpmon doctor." : "");
    Tone tone =
        open.stream()
            .map(condition -> condition.finding().severity())
            .max(Comparator.naturalOrder())
            .map(Tone::of)
            .orElse(Tone.GOOD);
    return Cell.of(text, stale ? Tone.CRITICAL : tone);
  }

  private static String describe(List<OpenCondition> open) {
    var parts = new ArrayList<String>();
    Stream.of(Severity.values())
        .sorted(Comparator.reverseOrder())
        .forEach(
            severity ->
                count(open, one -> one.finding().severity() == severity, severity.label())
                    .ifPresent(parts::add));
    List<String> quiet =
        Stream.of(
                count(open, OpenCondition::silenced, "silenced"),
                count(open, one -> one.telling().acknowledgement() != null, "acknowledged"))
            .flatMap(Optional::stream)
            .toList();
    return Words.count(open.size(), "open condition")
        + ": "
        + String.join(", ", parts)
        + (quiet.isEmpty() ? "" : " (" + String.join(", ", quiet) + ")")
        + ".";
  }

  private static Optional<String> count(
      List<OpenCondition> open, Predicate<OpenCondition> which, String label) {
    long count = open.stream().filter(which).count();
    return count == 0 ? Optional.empty() : Optional.of(count + " " + label);
  }
}
