package io.hpmon.cli.cost;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cost.CostSplit;
import io.hpmon.cost.DividedDay;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.model.money.BillingTerms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** Writes the ledger as a row per plan, day and status, with the FinOps FOCUS column names. */
@Internal
public final class FocusCsv {
  private static final List<String> COLUMNS =
      List.of(
          "ChargePeriodStart",
          "ChargePeriodEnd",
          "SubAccountId",
          "RegionId",
          "CapacityReservationId",
          "ResourceName",
          "CapacityReservationStatus",
          "PricingQuantity",
          "PricingUnit",
          "EffectiveCost",
          "BillingCurrency");
  private static final String USED = "Used";
  private static final String UNUSED = "Unused";

  private record Part(String status, long seconds, BigDecimal hours, BigDecimal cost) {}

  private FocusCsv() {}

  public static void write(List<Ledger.Line> lines, Instant from, Instant to, Appendable out) {
    print(out, COLUMNS);
    for (Ledger.Line line : lines) {
      line.costs()
          .byDay(from, to)
          .forEach(
              (day, charge) ->
                  Stream.of(
                          new Part(USED, charge.used(), charge.usedHours(), charge.usedCost()),
                          new Part(UNUSED, charge.idle(), charge.idleHours(), charge.idleCost()),
                          new Part(
                              "", charge.unknown(), charge.unknownHours(), charge.unknownCost()))
                      .filter(part -> part.seconds() > 0)
                      .forEach(part -> print(out, row(line.costs(), day, part))));
    }
  }

  /** The used hours of a day are in a row for each name. */
  static void write(CostSplit split, Appendable out) {
    print(out, with(COLUMNS, "x_Name"));
    split.days().forEach(day -> writeDay(split, day, out));
  }

  private static void writeDay(CostSplit split, DividedDay day, Appendable out) {
    split
        .partsOf(day)
        .forEach(
            (owner, amount) -> {
              String status =
                  switch (owner.use()) {
                    case NAMED, NO_TEAM, OTHER -> USED;
                    case IDLE -> UNUSED;
                    case UNKNOWN -> "";
                  };
              var part = new Part(status, amount.seconds(), amount.hours(), amount.cost());
              print(out, with(row(day.costs(), day.day(), part), escaped(split.nameOf(owner))));
            });
  }

  private static List<String> row(PlanCosts costs, Instant day, Part part) {
    BillingTerms terms = costs.terms();
    Scope payer = Scope.ofArn(terms.arn()).orElse(costs.scope());
    return List.of(
        day.toString(),
        day.plus(Duration.ofDays(1)).toString(),
        escaped(payer.account()),
        escaped(payer.region()),
        escaped(terms.arn()),
        escaped(terms.name()),
        part.status(),
        part.hours().stripTrailingZeros().toPlainString(),
        "Instance-Hours",
        costs.priced() ? part.cost().toPlainString() : "",
        costs.priced() ? escaped(requireNonNullElse(terms.currency(), "")) : "");
  }

  private static List<String> with(List<String> cells, String last) {
    return Stream.concat(cells.stream(), Stream.of(last)).toList();
  }

  private static void print(Appendable out, List<String> cells) {
    try {
      CSVFormat.RFC4180.printRecord(out, cells.toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A spreadsheet runs a cell that starts with =, +, - or @ as a formula. A leading quote prevents
   * that.
   */
  private static String escaped(String value) {
    String line = Text.line(value).strip();
    return line.matches("[=+\\-@＝＋－＠].*") ? "'" + line : line;
  }
}
