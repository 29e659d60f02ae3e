package io.hpmon.cli.cost;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.view.Cell;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Words;
import io.hpmon.rules.plan.Forecast;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "forecast",
    description =
        "Show what reserved capacity will cost in each UTC month, with and without renewals.",
    footer = "%nThe monitor calculates these costs. They do not come from your AWS bill.")
@Internal
public final class ForecastCommand extends LedgerCommand {
  private static final int MAX_MONTHS = 60;

  @Option(
      names = "--months",
      paramLabel = "N",
      description = "How many months, starting with the current month (default: 6).")
  private int months = 6;

  @Override
  void validate(Instant now) {
    if (months < 1 || months > MAX_MONTHS) {
      throw new Problem("--months must be from 1 to " + MAX_MONTHS + ", not " + months);
    }
  }

  @Override
  protected void show(Observation observation) {
    List<PlanCosts> plans = observation.ledger().get().plans();
    printTables(
        List.of(
            new TableBuilder<Forecast.Month>("Cost by month", "months")
                .column("Month", "month", row -> row.month().toString())
                .column("Committed", "committed", row -> Cell.decimal(row.committed()))
                .column("If renewed", "ifRenewed", row -> Cell.decimal(row.ifRenewed()))
                .column("Currency", "currency", Forecast.Month::currency)
                .build(Forecast.of(plans, observation.states(), observation.now(), months))));
    if (!root().json()) {
      terminal()
          .lines(
              "Committed: the fees of what you have already bought, spread over the reserved"
                  + " hours.\n"
                  + "If renewed: also assumes that each running plan continues at its current"
                  + " price, unless another plan can take its work.");
    }
    List<String> unpriced =
        plans.stream()
            .filter(
                plan ->
                    !plan.priced()
                        && plan.terms().end().filter(observation.now()::isBefore).isPresent())
            .map(plan -> plan.terms().name())
            .toList();
    if (!unpriced.isEmpty()) {
      printRemark("Not included, because the price is unknown: " + Words.list(unpriced) + ".");
    }
  }
}
