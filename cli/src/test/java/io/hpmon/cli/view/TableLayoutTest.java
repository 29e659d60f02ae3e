package io.hpmon.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableLayoutTest {
  private static List<String> lines(Table table, int width) {
    return new TableLayout(table, width, (text, tone) -> text).lines();
  }

  @Test
  void cellsWrapUntilTheyWouldBeTooNarrowAndThenEachRowIsAList() {
    var table = new Table("Plans", "plans", "Plan", "Zone", "Note");
    table.row("llm-pretrain", null, "ends in two days");

    assertThat(lines(table, 38))
        .containsExactly("  PLAN          ZONE  NOTE", "  llm-pretrain  -     ends in two days");
    assertThat(lines(table, 33))
        .containsExactly(
            "  PLAN          ZONE  NOTE",
            "  llm-pretrain  -     ends in two",
            "                      days");
    assertThat(lines(table, 24))
        .containsExactly("  PLAN  llm-pretrain", "  NOTE  ends in two days");
  }

  @Test
  void aSeparateAccentTakesNoColumn() {
    var table = new Table("Routes", "routes", "Name", "To");
    table.row("cafe\u0301", "slack");
    assertThat(lines(table, 80)).containsExactly("  NAME  TO", "  café  slack");
  }

  @Test
  void anyTableFitsAnyWidthAndLosesNoCharacter() {
    var random = new Random(1);
    for (int round = 0; round < 300; round++) {
      String[] row =
          Stream.generate(
                  () ->
                      Stream.generate(
                              () ->
                                  "x".repeat(1 + random.nextInt(random.nextInt(20) == 0 ? 150 : 9)))
                          .limit(1 + random.nextInt(12))
                          .collect(Collectors.joining(" ")))
              .limit(1 + random.nextInt(8))
              .toArray(String[]::new);
      var table =
          new Table("T", "t", Stream.of(row).map(cell -> "Time left").toArray(String[]::new));
      table.row((Object[]) row);
      int width = 20 + random.nextInt(140);

      List<String> lines = lines(table, width);
      assertThat(lines).allMatch(line -> line.length() <= width);
      assertThat(String.join("", lines).replaceAll("[^x]", ""))
          .isEqualTo(String.join("", row).replace(" ", ""));
    }
  }
}
