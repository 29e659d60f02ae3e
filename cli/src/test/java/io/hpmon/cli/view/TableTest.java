package io.hpmon.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Scope;
import io.hpmon.support.Json;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
  record Sample(String name, Instant seenAt, List<String> teams) {}

  private static final Instant TIME = Instant.ofEpochMilli(1500);

  private static Table table(Sample sample, boolean manyScopes) {
    return new TableBuilder<Sample>("Samples", "samples")
        .column("Called", "name", Sample::name)
        .column("When", "seenAt", row -> new Cell("long ago", row.seenAt(), Cell.Tone.PLAIN))
        .jsonOnly("teams", Sample::teams)
        .scope(manyScopes, row -> new Scope("111122223333", "us-west-2"))
        .build(List.of(sample));
  }

  @Test
  void theJsonHasItsOwnKeysAndValuesWhateverPeopleAreShown() {
    Table table = table(new Sample("a", TIME, List.of("x")), false);
    assertThat(json(table))
        .isEqualTo(
            "{'samples':[{'name':'a','seenAt':'1970-01-01T00:00:01Z','teams':['x'],'scope':'111122223333/us-west-2'}]}");
    assertThat(table.headings()).containsExactly("Called", "When");
    assertThat(table.rows().get(0)).extracting(Cell::text).containsExactly("a", "long ago");
  }

  @Test
  void peopleSeeTheScopeWhenThereAreSeveral() {
    Table table = table(new Sample("a", TIME, List.of()), true);
    assertThat(table.headings()).containsExactly("Called", "When", "Account/Region");
    assertThat(table.rows().get(0)).extracting(Cell::text).endsWith("111122223333/us-west-2");
  }

  @Test
  void nullsEmptyStringsAndEmptyListsAreLeftOut() {
    assertThat(json(table(new Sample("", null, List.of()), false)))
        .isEqualTo("{'samples':[{'scope':'111122223333/us-west-2'}]}");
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
