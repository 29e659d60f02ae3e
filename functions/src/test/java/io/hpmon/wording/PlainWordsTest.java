package io.hpmon.wording;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.triage.HoldReason;
import io.hpmon.testing.Jargon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Alerts use no jargon. {@link WordingTest} checks that the file has what the alerts say. */
class PlainWordsTest {
  @Test
  void noAlertUsesJargon() throws IOException {
    List<String> lines =
        Files.readAllLines(Path.of("src/test/resources/wording.txt")).stream()
            // The details are JSON for programs, and "scopes" is the stored name of a partition.
            .filter(line -> !line.startsWith("{"))
            .map(line -> line.replace("The table's item scopes ", ""))
            .toList();
    assertThat(lines).isNotEmpty().filteredOn(Jargon::isIn).isEmpty();
  }

  @Test
  void noReasonForHoldingAnAlertUsesJargon() {
    assertThat(Stream.of(HoldReason.values()))
        .flatMap(reason -> List.of(reason.words(), reason.inThePast()))
        .filteredOn(Jargon::isIn)
        .isEmpty();
  }

  @Test
  void jargonIsFoundInSentencesButNotInNames() {
    assertThat(List.of("Scope 1 is gone", "It is mended.", "It lapses", "The monitor is blind."))
        .allMatch(Jargon::isIn);
    assertThat(List.of("monitor.blind", "EmptyScopeMinutes", "ack --scope 1", "AWS recommends"))
        .noneMatch(Jargon::isIn);
  }
}
