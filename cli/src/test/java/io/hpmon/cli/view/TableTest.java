package io.hpmon.cli.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.hpmon.support.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableTest {
  record Sample(String name, Instant seenAt, List<String> teams, Output.Checkpointing tiered) {}

  private final OutputTable<Sample> samples =
      new OutputTable<>("Samples", "samples", Sample.class, "Called", "When", "Who", "Saving");

  @Test
  void keysAndValuesComeFromTheRecordWhateverPeopleAreShown() {
    samples.add(
        new Sample(
            "a",
            Instant.ofEpochMilli(1500),
            List.of("x"),
            new Output.Checkpointing(null, "Enable")),
        Map.of(
            "seenAt",
            Cell.of("long ago", Cell.Tone.PLAIN),
            "tiered",
            Cell.of("on", Cell.Tone.GOOD)));
    assertThat(json(samples.table()))
        .isEqualTo(
            "{'samples':[{'name':'a','seenAt':'1970-01-01T00:00:01Z','teams':['x'],'tiered':{'mode':'Enable'}}]}");
    assertThat(samples.table().headings()).containsExactly("Called", "When", "Who", "Saving");
    assertThat(samples.table().rows().get(0))
        .extracting(Cell::text)
        .containsExactly("a", "long ago", "x", "on");
  }

  @Test
  void nullsEmptyStringsAndEmptyListsAreLeftOut() {
    samples.add(new Sample("", null, List.of(), null), Map.of());
    assertThat(json(samples.table())).isEqualTo("{'samples':[{}]}");
  }

  @Test
  void aHeadingOrACellThatFitsNoComponentIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new OutputTable<>("Samples", "samples", Sample.class, "Called"))
        .withMessageContaining("a heading for each");
    var row = new Sample("a", null, List.of(), null);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> samples.add(row, Map.of("seen", Cell.status("Active"))))
        .withMessageContaining("[seen]");
  }

  @Test
  void aTableMadeFromHeadingsAloneStillTakesItsKeysFromThem() {
    var table = new Table("Blocks", "blocks", "Reclaim time", "Plan", "Arn");
    table.row(new Cell("soon", 60, Cell.Tone.PLAIN), null, "arn:a");
    assertThat(json(table)).isEqualTo("{'blocks':[{'reclaimTime':60,'arn':'arn:a'}]}");
    assertThat(table.rows().get(0)).extracting(Cell::text).containsExactly("soon", "-");
  }

  private static String json(Table table) {
    return Json.write(Table.json(List.of(table))).replace('"', '\'');
  }
}
