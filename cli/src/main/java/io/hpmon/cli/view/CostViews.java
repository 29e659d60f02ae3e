package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.cost.Charge;
import io.hpmon.cost.Ledger;
import io.hpmon.model.Terms;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** A period of the ledger. */
@Internal
public record CostViews(List<Ledger.Line> lines, boolean manyScopes) {
  public Table plans(String title) {
    var rows =
        new OutputTable<>(
            title,
            "plans",
            Output.CostRow.class,
            "Plan",
            "Hours",
            "Used",
            "Idle",
            "Unknown",
            "Estimated",
            "Cost",
            "Idle cost",
            "Currency",
            "Scope",
            "Arn");
    for (Ledger.Line line : lines) {
      Charge charge = line.charge();
      Terms terms = line.book().terms();
      boolean priced = line.book().priced();
      rows.add(
          new Output.CostRow(
              terms.name(),
              charge.reservedHours(),
              charge.usedHours(),
              charge.idleHours(),
              charge.unknownHours(),
              charge.estimatedHours(),
              priced ? charge.cost() : null,
              priced ? charge.idleCost() : null,
              priced ? terms.currency() : null,
              line.book().scope().id(),
              terms.arn()),
          ZoneOffset.UTC);
    }
    return rows.table().scoped(manyScopes);
  }

  public Table totals() {
    var rows =
        new OutputTable<>(
            "In all, of those with a fee",
            "totals",
            Output.TotalRow.class,
            "Currency",
            "Hours",
            "Used",
            "Idle",
            "Unknown",
            "Estimated",
            "Cost",
            "Idle cost");
    Ledger.totals(lines)
        .forEach(
            (currency, total) ->
                rows.add(
                    new Output.TotalRow(
                        currency,
                        total.reservedHours(),
                        total.usedHours(),
                        total.idleHours(),
                        total.unknownHours(),
                        total.estimatedHours(),
                        total.cost(),
                        total.idleCost()),
                    ZoneOffset.UTC));
    return rows.table();
  }

  /** For the CSV, which has no column for them. */
  public Optional<String> caveat() {
    Charge all = lines.stream().map(Ledger.Line::charge).reduce(Charge.NONE, Charge::plus);
    return all.estimated() == 0
        ? Optional.empty()
        : Optional.of(
            "Note: "
                + all.estimatedHours().stripTrailingZeros().toPlainString()
                + " of these instance-hours are estimated. --output json has them by plan.");
  }
}
