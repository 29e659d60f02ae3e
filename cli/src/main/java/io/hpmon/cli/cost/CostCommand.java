package io.hpmon.cli.cost;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.Times;
import io.hpmon.model.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "cost",
    description =
        "Show what reserved capacity cost and how much of it sat idle, by UTC days up to now.",
    footer = "%nThese are the monitor's figures, not the bill's.")
@Internal
public final class CostCommand extends LedgerCommand {
  @Option(names = "--month", paramLabel = "YYYY-MM", description = "One month (default: this one).")
  private @Nullable String month;

  @Option(
      names = "--since",
      paramLabel = "DAY",
      description = "The first day, such as 2027-03-01, or a duration back from now.")
  private @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "DAY",
      description = "The day after the last (default: up to now).")
  private @Nullable String until;

  private record Period(Instant from, Instant to) {}

  @Override
  void validate(Instant now) {
    period(now);
  }

  @Override
  protected void show(Observation observation) {
    Period period = period(observation.now());
    var costs =
        new CostTables(
            observation.ledger().get().lines(period.from(), period.to()), observation.manyScopes());
    if (root().csv()) {
      FocusCsv.write(costs.lines(), period.from(), period.to(), terminal().out());
      costs.estimatedHoursNote().ifPresent(terminal()::note);
      return;
    }
    String title = "Cost from " + Words.utc(period.from()) + " to " + Words.utc(period.to());
    printTables(List.of(costs.plans(title), costs.totals()));
    if (!root().json()) {
      terminal()
          .lines("Hours are instance-hours. These are the monitor's figures, not the bill's.");
    }
  }

  private Period period(Instant now) {
    if (month != null && (since != null || until != null)) {
      throw new Problem("choose --month, or --since and --until");
    } else if (since == null && until != null) {
      throw new Problem("--until needs --since");
    }
    Instant from =
        since == null ? start(month(now)) : Times.since(since, now).truncatedTo(ChronoUnit.DAYS);
    Instant to = since == null ? start(month(now).plusMonths(1)) : now;
    if (until != null) {
      // The ledger has whole days, so a time within a day is rounded up to the next midnight.
      Instant time = Times.parseOption("--until", until, now);
      to = time.plus(Duration.ofDays(1)).minusNanos(1).truncatedTo(ChronoUnit.DAYS);
    }
    if (until != null && !from.isBefore(to)) {
      throw new Problem("--until is the day after the last, so it must be later than --since");
    } else if (from.isAfter(now)) {
      throw new Problem("that period has not begun: hpmon plan shows what a plan will cost");
    }
    return new Period(from, Collections.min(List.of(to, now)));
  }

  private YearMonth month(Instant now) {
    if (month != null && !month.strip().matches("\\d{4}-(0[1-9]|1[0-2])")) {
      throw new Problem("--month '" + month + "' is not a month: write it like 2027-03");
    }
    return month == null
        ? YearMonth.from(now.atZone(ZoneOffset.UTC))
        : YearMonth.parse(month.strip());
  }

  private static Instant start(YearMonth month) {
    return month.atDay(1).atStartOfDay(ZoneOffset.UTC).toInstant();
  }
}
