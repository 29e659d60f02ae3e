package io.hpmon.cli.cost;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.Times;
import io.hpmon.cli.view.Table;
import io.hpmon.cost.Charge;
import io.hpmon.cost.CostSplit;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.model.Words;
import io.hpmon.rules.plan.Forecast;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "cost",
    description =
        "Show what reserved capacity has cost so far, and how much of it was idle. Days are in"
            + " UTC.",
    footer = "%nThe monitor calculates these costs. They do not come from your AWS bill.")
@Internal
public final class CostCommand extends LedgerCommand {
  @Option(
      names = "--month",
      paramLabel = "YYYY-MM",
      description = "The month to show (default: the current month).")
  private @Nullable String month;

  @Option(
      names = "--since",
      paramLabel = "DAY",
      description = "The first day, such as 2027-03-01, or a duration before now, such as 7d.")
  private @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "DAY",
      description = "Stop before this day (default: include everything up to now).")
  private @Nullable String until;

  @Option(
      names = "--by",
      paramLabel = "WHAT",
      description =
          "Divide the cost by account, cluster, group or team. The cost of a team is based on its"
              + " quota.")
  private CostSplit.@Nullable By by;

  /** {@code cutShort} is true if the period that was asked for reaches into the future. */
  private record Period(Instant from, Instant to, boolean cutShort) {}

  @Override
  void validate(Instant now) {
    period(now);
  }

  @Override
  protected void show(Observation observation) {
    Period period = period(observation.now());
    PeriodCosts costs = PeriodCosts.of(observation.ledger().get(), period.from(), period.to());
    var tables = new CostTables(costs.lines(), observation.manyScopes());
    CostSplit split = by == null ? null : costs.by(by);
    String dates = " from " + Words.utc(period.from()) + " to " + Words.utc(period.to());
    if (root().csv()) {
      if (split == null) {
        FocusCsv.write(costs.lines(), period.from(), period.to(), terminal().out());
      } else {
        FocusCsv.write(split, terminal().out());
      }
      tables.estimatedHoursNote().ifPresent(terminal()::note);
    } else {
      Table first =
          split == null
              ? tables.plans("Cost" + dates)
              : CostTables.rows(
                  "Cost by " + String.valueOf(by).toLowerCase(Locale.ROOT) + dates, split);
      printTables(List.of(first, tables.totals()));
    }
    explain(period, tables.all());
  }

  private void explain(Period period, Charge total) {
    if (!root().json() && !root().csv()) {
      terminal()
          .lines(
              "Hours are instance-hours. The monitor calculates these costs. They do not come from"
                  + " your AWS bill.");
      if (total.unavailable() + total.spare() > 0) {
        terminal()
            .lines(
                "Idle hours include the hours of spare instances, and the hours that a group asked"
                    + " for and did not get (unavailable).");
      }
    }
    if (by == CostSplit.By.TEAM) {
      printRemark("A cluster's hours are divided among its teams by quota, not by measured use.");
    }
    if (period.cutShort()) {
      printRemark(
          "The figures stop at "
              + Words.utc(period.to())
              + ", which is now. For future costs, see hpmon forecast.");
    }
  }

  private Period period(Instant now) {
    if (month != null && (since != null || until != null)) {
      throw new Problem("choose --month, or --since and --until");
    } else if (since == null && until != null) {
      throw new Problem("--until needs --since");
    }
    Instant from =
        since == null
            ? Forecast.start(month(now))
            : Times.since(since, now).truncatedTo(ChronoUnit.DAYS);
    Instant to = since == null ? Forecast.start(month(now).plusMonths(1)) : now;
    if (until != null) {
      // The ledger has whole days, so a time within a day is rounded up to the next midnight.
      Instant time = Times.parseOption("--until", until, now);
      to = time.plus(Duration.ofDays(1)).minusNanos(1).truncatedTo(ChronoUnit.DAYS);
    }
    if (until != null && !from.isBefore(to)) {
      throw new Problem(
          "the period stops before the day in --until, so --until must be later than --since");
    } else if (from.isAfter(now)) {
      throw new Problem(
          "that period has not begun: hpmon forecast shows what future months will cost");
    }
    return new Period(from, Collections.min(List.of(to, now)), to.isAfter(now));
  }

  private YearMonth month(Instant now) {
    if (month == null) {
      return YearMonth.from(now.atZone(ZoneOffset.UTC));
    }
    if (!month.strip().matches("\\d{4}-(0?[1-9]|1[0-2])")) {
      throw new Problem("--month '" + month + "' is not a month: write it like 2027-03");
    }
    return YearMonth.parse(month.strip(), DateTimeFormatter.ofPattern("uuuu-M", Locale.ROOT));
  }
}
