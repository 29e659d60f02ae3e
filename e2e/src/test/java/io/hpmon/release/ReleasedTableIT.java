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

/**
 * Checks that each recorded table has an example of everything that its release could store, and
 * that today's code loses none of it.
 */
class ReleasedTableIT {
  private static final String ALERT_TYPE = "constant alert.finding.type ";

  @EachRelease
  void everyReleasedStoredNameHasAValue(Release release) throws IOException {
    var names = new StoredNames(release.scenario().storedRecords());
    assertThat(
            Release.missing(
                release.storedNames(), names.withAValueIn(SavedTable.read(release.table()))))
        .isEmpty();
  }

  @EachRelease
  void itsHistoryHasEveryReleasedTypeInEveryStateThatItCanHave(Release release) throws IOException {
    List<String> types =
        Files.readAllLines(release.storedNames()).stream()
            .filter(line -> line.startsWith(ALERT_TYPE))
            .map(line -> AlertType.valueOf(line.substring(ALERT_TYPE.length())).label())
            .toList();
    assertThat(statesByType(SavedTable.read(release.table())))
        .containsOnlyKeys(types)
        .allSatisfy(
            (type, states) ->
                assertThat(states)
                    .as(type)
                    .isIn(Set.of("notice"), Set.of("firing", "reminder", "resolved")));
  }

  @EachRelease
  void everyConditionIsOpen(Release release) throws IOException {
    SavedTable saved = SavedTable.read(release.table());
    Map<String, Set<String>> conditions = statesByType(saved);
    conditions.values().removeIf(states -> states.contains("notice"));
    assertThat(saved.openConditions())
        .extracting(finding -> AlertType.valueOf(finding.text("type")).label())
        .hasSameElementsAs(conditions.keySet());
  }

  @EachRelease
  void itHasEveryLaneAndEveryRareItem(Release release) throws IOException {
    SavedTable saved = SavedTable.read(release.table());
    assertThat(release.scenario().expectedKeys())
        .allSatisfy(key -> assertThat(saved.in(key)).as(key).isNotEmpty());
    assertThat(saved.in("scopes")).anyMatch(item -> item.attributes().containsKey("retired"));
    assertThat(saved.in("state#")).anyMatch(item -> item.attributes().get("data").b() != null);
  }

  @EachRelease
  void writingWhatWasReadLosesNothing(Release release) throws IOException {
    assertThat(
            TableCopy.losses(SavedTable.read(release.table()), release.scenario().storedRecords()))
        .isEmpty();
  }

  @EachRelease
  void aFieldThatTodaysCodeDoesNotKnowCountsAsLost(Release release) throws IOException {
    SavedTable saved = SavedTable.read(release.table());
    List<SavedItem> changed =
        Stream.of("outbox !silence#", "routes")
            .flatMap(key -> saved.in(key).stream())
            .map(ReleasedTableIT::withAnUnknownField)
            .toList();
    assertThat(TableCopy.losses(new SavedTable(changed), release.scenario().storedRecords()))
        .hasSameElementsAs(changed.stream().map(SavedItem::key).toList())
        .isNotEmpty();
  }

  private static SavedItem withAnUnknownField(SavedItem item) {
    Map<String, Object> data = new HashMap<>(item.data().fields());
    data.put("renamedSince", "value");
    Map<String, Object> attributes = item.json();
    attributes.put("data", Json.write(data));
    return SavedItem.of(new Document(attributes));
  }

  private static Map<String, Set<String>> statesByType(SavedTable table) {
    return table.in("history#").stream()
        .filter(SavedItem::isAlert)
        .collect(
            Collectors.groupingBy(
                item -> item.text("type"),
                HashMap::new,
                Collectors.mapping(item -> item.text("state"), Collectors.toSet())));
  }
}
