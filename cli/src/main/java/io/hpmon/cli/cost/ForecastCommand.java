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
        "Show what reserved capacity will cost, by UTC month: what is already bought, and what it"
            + " would be with renewals.",
    footer = "%nThese are the monitor's figures, not the bill's.")
@Internal
public final class ForecastCommand extends LedgerCommand {
  private static final int MAX_MONTHS = 60;

  @Option(
      names = "--months",
      paramLabel = "N",
      description = "How many months, starting with this one (default: 6).")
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
              "Committed is what is already bought, spread over its hours.\n"
                  + "If renewed, every plan that is running and has no successor goes on at its"
                  + " present rate.");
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
      printRemark("Left out for lack of a price: " + Words.list(unpriced) + ".");
    }
  }
}
