package io.hpmon.cli.cost;

import io.hpmon.Internal;
import io.hpmon.cli.view.Cell;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.cost.Charge;
import io.hpmon.cost.CostSplit;
import io.hpmon.cost.Ledger;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The cost of a period, by plan and in total. */
@Internal
public record CostTables(List<Ledger.Line> lines, boolean manyScopes) {
  public Table plans(String title) {
    var table =
        new TableBuilder<Ledger.Line>(title, "plans")
            .column("Plan", "plan", line -> line.costs().terms().name());
    Table built =
        addChargeColumns(table, Ledger.Line::charge, line -> line.costs().priced())
            .column(
                "Currency",
                "currency",
                line -> line.costs().priced() ? line.costs().terms().currency() : null)
            .scope(manyScopes, line -> line.costs().scope())
            .jsonOnly("planArn", line -> line.costs().terms().arn())
            .build(lines);
    return hidingEmptyParts(built, all());
  }

  Table totals() {
    var table =
        new TableBuilder<Map.Entry<String, Charge>>("Total of the plans with a known fee", "totals")
            .column("Currency", "currency", Map.Entry::getKey);
    return hidingEmptyParts(
        addChargeColumns(table, Map.Entry::getValue, total -> true)
            .build(Ledger.totals(lines).entrySet()),
        all());
  }

  /** The cost of a period by account, cluster, group or team. */
  static Table rows(String title, CostSplit split) {
    return new TableBuilder<CostSplit.Row>(title, "rows")
        .column("Name", "name", row -> split.nameOf(row.owner()))
        .column("Hours", "hours", row -> Cell.decimal(row.amount().hours()))
        .column(
            "Cost",
            "cost",
            row -> row.currency() == null ? null : Cell.decimal(row.amount().cost()))
        .column("Currency", "currency", CostSplit.Row::currency)
        .build(split.rows());
  }

  /** The two parts of the idle hours are usually zero, and then only the JSON has them. */
  public static Table hidingEmptyParts(Table table, Charge total) {
    if (total.unavailable() == 0) {
      table.hiding("Unavailable");
    }
    return total.spare() == 0 ? table.hiding("Spare") : table;
  }

  Charge all() {
    return lines.stream().map(Ledger.Line::charge).reduce(Charge.NONE, Charge::plus);
  }

  /** Adds instance-hours and money. The money is left empty where the fee is not known. */
  public static <T> TableBuilder<T> addChargeColumns(
      TableBuilder<T> table, Function<T, Charge> charge, Predicate<T> priced) {
    return table
        .column("Hours", "reservedHours", row -> Cell.decimal(charge.apply(row).reservedHours()))
        .column("Used", "usedHours", row -> ofUse(charge.apply(row), Charge::usedHours))
        .column("Idle", "idleHours", row -> ofUse(charge.apply(row), Charge::idleHours))
        .column(
            "Unavailable",
            "unavailableHours",
            row -> ofUse(charge.apply(row), Charge::unavailableHours))
        .column("Spare", "spareHours", row -> ofUse(charge.apply(row), Charge::spareHours))
        .column("Unknown", "unknownHours", row -> Cell.decimal(charge.apply(row).unknownHours()))
        .column(
            "Estimated", "estimatedHours", row -> Cell.decimal(charge.apply(row).estimatedHours()))
        .column(
            "Cost", "cost", row -> priced.test(row) ? Cell.decimal(charge.apply(row).cost()) : null)
        .column(
            "Idle cost",
            "idleCost",
            row -> priced.test(row) ? ofUse(charge.apply(row), Charge::idleCost) : null);
  }

  /** If no hour's use is known, a zero would read as nothing idle. The JSON keeps the number. */
  private static Cell ofUse(Charge charge, Function<Charge, BigDecimal> amount) {
    BigDecimal number = amount.apply(charge);
    return charge.known() == 0
        ? new Cell("unknown", number, Cell.Tone.PLAIN)
        : Cell.decimal(number);
  }

  /** The CSV has no column for estimated hours, so this note reports them. */
  Optional<String> estimatedHoursNote() {
    Charge all = all();
    return all.estimated() == 0
        ? Optional.empty()
        : Optional.of(
            "Note: "
                + all.estimatedHours().stripTrailingZeros().toPlainString()
                + " of these instance-hours are estimated. --output json shows the estimated hours"
                + " of each plan.");
  }
}
