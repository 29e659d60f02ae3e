package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The table that the release wrote holds all that it could store, and today's code loses none. */
@SuppressWarnings("deprecation")
class ReleasedTableIT {
  private static final List<String> CONDITIONS =
      List.of(
          "scheduler-config.failed",
          "scheduler-config.stuck",
          "compute-quota.failed",
          "compute-quota.stuck",
          "reservation.late",
          "reservation.expiring",
          "plan.idle",
          "plan.unhealthy",
          "cluster.failed",
          "cluster.degraded",
          "cluster.stranded",
          "monitor.blind");

  private static SavedTable saved;

  @BeforeAll
  static void read() throws IOException {
    saved = SavedTable.read(Released.TABLE);
  }

  @Test
  void everyReleasedStoredNameHasAValue() throws IOException {
    assertThat(Released.missing(Released.STORED_NAMES, StoredNames.heldBy(saved))).isEmpty();
  }

  @Test
  void itsHistoryHasEveryReleasedTypeInEveryStateThatItCanHave() throws IOException {
    String constant = "constant AlertType.";
    Set<String> expected =
        Files.readAllLines(Released.STORED_NAMES).stream()
            .filter(line -> line.startsWith(constant))
            .map(line -> AlertType.valueOf(line.substring(constant.length())).label())
            .flatMap(
                type ->
                    (CONDITIONS.contains(type)
                            ? Stream.of("firing", "reminder", "resolved")
                            : Stream.of("notice"))
                        .map(state -> type + " " + state))
            .collect(Collectors.toSet());
    assertThat(saved.in("history#"))
        .filteredOn(SavedItem::isAlert)
        .extracting(item -> item.text("type") + " " + item.text("state"))
        .hasSameElementsAs(expected);
  }

  @Test
  void everyConditionIsOpen() {
    assertThat(saved.openConditions())
        .extracting(finding -> AlertType.valueOf(finding.text("type")).label())
        .hasSameElementsAs(CONDITIONS);
  }

  @Test
  void itHasEveryLaneAndEveryRareItem() {
    assertThat(saved.in("outbox"))
        .extracting(item -> item.text("sk").split("#", -1)[0])
        .containsOnly(
            "!silence",
            "EVENT:111122223333/us-west-2",
            "MAIL:alerts",
            "MAIL:digest",
            "CHAT:alerts",
            "CHAT:digest");
    assertThat(saved.in("scopes")).anyMatch(item -> item.attributes().containsKey("retired"));
    assertThat(saved.in("state#")).anyMatch(item -> item.attributes().get("data").b() != null);
    assertThat(saved.in("claims")).isNotEmpty();
    assertThat(saved.in("quiet#")).isNotEmpty();
  }

  @Test
  void writingWhatWasReadLosesNothing() {
    assertThat(Rewrite.losses(saved)).isEmpty();
  }

  @Test
  void aFieldThatTodaysCodeDoesNotKnowCountsAsLost() {
    SavedItem silence = saved.in("outbox").get(0);
    Map<String, Object> data = new HashMap<>(silence.data().fields());
    data.put("renamedSince", "value");
    Map<String, Object> planted = silence.json();
    planted.put("data", Json.write(data));
    assertThat(Rewrite.losses(new SavedTable(List.of(SavedItem.of(new Document(planted))))))
        .containsExactly(silence.key());
  }
}
