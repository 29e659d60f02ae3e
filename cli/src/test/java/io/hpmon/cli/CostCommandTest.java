package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.cost.FocusCsv;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CostCommandTest {
  @Test
  void theCsvAddsUpToTheJson() throws IOException {
    String json;
    String csv;
    // The demo's account moves with the date, which must be the same for both.
    LocalDate until;
    do {
      until = LocalDate.now(ZoneOffset.UTC);
      json =
          CommandResult.of(
                  "cost", "--demo", "--since", "2000-01-01", "--until", until, "--output", "json")
              .out();
      csv =
          CommandResult.of(
                  "cost", "--demo", "--since", "2000-01-01", "--until", until, "--output", "csv")
              .out();
    } while (!until.equals(LocalDate.now(ZoneOffset.UTC)));
    Document total = Json.parse(json).children("totals").get(0);
    List<CSVRecord> rows = parse(csv);
    assertThat(sum(rows.stream(), "EffectiveCost"))
        .isPositive()
        .isEqualTo(((Number) total.fields().get("cost")).doubleValue());
    assertThat(
            sum(
                rows.stream().filter(row -> row.get("CapacityReservationStatus").equals("Unused")),
                "EffectiveCost"))
        .isPositive()
        .isEqualTo(((Number) total.fields().get("idleCost")).doubleValue());
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "\r\n=\"a\",b"})
  void noTextCellStartsAFormulaAndAPlanWithoutAFeeHasNoMoney(String name) throws IOException {
    Instant start = Instant.parse("2027-03-01T00:00:00Z");
    var costs =
        PlanCosts.recent(
            DemoAccount.SCOPE,
            new BillingTerms(
                name,
                name,
                "USD",
                List.of(new BillingTerms.Span(start, start.plusSeconds(3600), 2)),
                List.of()),
            null);
    var csv = new StringBuilder();
    FocusCsv.write(new Ledger(List.of(costs)).lines(start, Instant.MAX), start, Instant.MAX, csv);
    CSVRecord row = parse(csv.toString()).get(0);
    assertThat(row).noneMatch(cell -> cell.strip().matches("(?s)[=+@-].*"));
    assertThat(
            List.of(row.get("ResourceName"), row.get("PricingQuantity"), row.get("EffectiveCost")))
        .containsExactly("'" + name.strip(), "2", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cost --demo --month March|write it like 2027-03",
        "cost --demo --month 2999-01|has not begun: hpmon forecast",
        "cost --demo --by colour|--by",
        "forecast --demo --months 0|from 1 to 60",
        "forecast --demo --months 2000000000|from 1 to 60",
        "cost --demo --month 2020-01 --since 7d|choose --month",
        "cost --demo --since 2020-01-02 --until 2020-01-02|stops before the day in --until",
        "cost --demo --stack a|choose one",
        "status --output csv|only hpmon cost"
      })
  void invalidOptionsFailWithTheCause(String arguments, String cause) {
    CommandResult.of((Object[]) arguments.split(" ", -1)).assertFailedWith(cause);
  }

  @ParameterizedTest
  @CsvSource({"account,111122223333", "cluster,prod", "group,prod/h100-reserved", "team,vision"})
  void aSplitAddsUpToTheTotalInJsonAndInCsv(String by, String name) throws IOException {
    CommandResult json =
        CommandResult.of("cost", "--demo", "--since", "2000-01-01", "--by", by, "--output", "json");
    Document result = Json.parse(json.out());
    assertThat(result.fields()).containsOnlyKeys("rows", "totals");
    assertThat(result.children("rows"))
        .extracting(row -> row.text("name"))
        .contains(name, "(other use)", "(idle)", "(unknown)");
    assertThat(
            result.children("rows").stream()
                .filter(row -> row.text("currency") != null)
                .map(row -> new BigDecimal(row.fields().get("cost").toString()))
                .reduce(BigDecimal.ZERO, BigDecimal::add))
        .isEqualByComparingTo(result.children("totals").get(0).fields().get("cost").toString());
    assertThat(json.err().contains("by quota")).isEqualTo(by.equals("team"));

    List<CSVRecord> rows =
        parse(
            CommandResult.of(
                    "cost", "--demo", "--since", "2000-01-01", "--by", by, "--output", "csv")
                .out());
    assertThat(rows)
        .extracting(row -> row.get("x_Name") + " " + row.get("CapacityReservationStatus"))
        .contains(name + " Used", "(idle) Unused", "(unknown) ");
    assertThat(
            sum(
                rows.stream().filter(row -> row.get("ResourceName").equals("llm-ablations")),
                "EffectiveCost"))
        .isEqualTo(113270.40);
  }

  @Test
  void onlyAPeriodThatReachesIntoTheFutureSaysWhereItStopped() {
    assertThat(CommandResult.of("cost", "--demo").out())
        .contains("The figures stop at", "hpmon forecast");
    assertThat(
            CommandResult.of(
                    "cost", "--demo", "--since", "1d", "--until", "2999-01-01", "--output", "csv")
                .err())
        .contains("The figures stop at", "hpmon forecast");
    assertThat(CommandResult.of("cost", "--demo", "--since", "7d").out())
        .doesNotContain("forecast");
  }

  @Test
  void aForecastHasSixMonthsAndNamesWhatItLeavesOut() {
    CommandResult result = CommandResult.of("forecast", "--demo", "--output", "json");
    List<Document> months = Json.parse(result.out()).children("months");
    assertThat(months)
        .hasSize(6)
        .allSatisfy(
            month ->
                assertThat(month.fields())
                    .containsOnlyKeys("month", "currency", "committed", "ifRenewed"));
    assertThat(((Number) months.get(5).fields().get("committed")).doubleValue()).isZero();
    assertThat(((Number) months.get(5).fields().get("ifRenewed")).doubleValue()).isPositive();
    assertThat(result.err()).contains("the price is unknown: smcr-");
  }

  private static List<CSVRecord> parse(String csv) throws IOException {
    return CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(csv)).getRecords();
  }

  private static double sum(Stream<CSVRecord> rows, String column) {
    // The demo's Capacity Reservation has hours and no money.
    return rows.filter(row -> !row.get("ResourceName").startsWith("smcr-"))
        .map(row -> new BigDecimal(row.get(column)))
        .reduce(BigDecimal.ZERO, BigDecimal::add)
        .doubleValue();
  }
}
