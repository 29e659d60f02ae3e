package io.hpmon.cli.cost;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cost.Charge;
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
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes the ledger as a row per plan, day and status, with the FinOps FOCUS column names. */
@Internal
public final class FocusCsv {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180
          .builder()
          .setHeader(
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
              "BillingCurrency")
          .get();

  private record Part(String status, long seconds, BigDecimal hours, BigDecimal cost) {}

  private FocusCsv() {}

  public static void write(List<Ledger.Line> lines, Instant from, Instant to, Appendable out) {
    try {
      CSVPrinter csv = FORMAT.print(out);
      for (Ledger.Line line : lines) {
        for (var day : line.costs().byDay(from, to).entrySet()) {
          write(csv, line.costs(), day.getKey(), day.getValue());
        }
      }
      csv.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(CSVPrinter csv, PlanCosts costs, Instant day, Charge charge)
      throws IOException {
    BillingTerms terms = costs.terms();
    Scope payer = Scope.ofArn(terms.arn()).orElse(costs.scope());
    for (Part part :
        List.of(
            new Part("Used", charge.used(), charge.usedHours(), charge.usedCost()),
            new Part("Unused", charge.idle(), charge.idleHours(), charge.idleCost()),
            new Part("", charge.unknown(), charge.unknownHours(), charge.unknownCost()))) {
      if (part.seconds() > 0) {
        csv.printRecord(
            day,
            day.plus(Duration.ofDays(1)),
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
