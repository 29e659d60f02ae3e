package io.hpmon.cli.report;

import io.hpmon.cli.source.Observation;
import io.hpmon.cost.Charge;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Words;
import io.hpmon.model.gpu.GpuDay;
import io.hpmon.model.gpu.GpuUse;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * One plan's last 30 days: a column for each day's used, idle and unknown hours, a line for the
 * running total of idle cost, and a mark for each day's GPU utilisation. The SVG paths are in a box
 * of 100 by 100.
 */
record UsageChart(
    String name,
    String summary,
    String tone,
    String used,
    String idle,
    String unknown,
    @Nullable String idleCost,
    @Nullable String gpus) {
  private static final int DAYS = 30;

  static Instant from(Instant now) {
    return now.truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(DAYS - 1));
  }

  /** The plan with the highest idle cost comes first. */
  static List<UsageChart> of(List<Ledger.Line> lines, Observation observation) {
    Instant now = observation.now();
    // All charts have the same scale, so that their lines can be compared.
    double maxIdleCost =
        lines.stream()
            .mapToDouble(line -> line.charge().idleCost().doubleValue())
            .reduce(0.01, Math::max);
    return lines.stream()
        .filter(line -> line.charge().known() > 0)
        .sorted(Comparator.comparing((Ledger.Line line) -> line.charge().idleCost()).reversed())
        .map(
            line ->
                of(
                    line.costs(),
                    line.charge(),
                    GpuUse.of(observation.allStates(), line.costs().terms().arn(), now),
                    maxIdleCost,
                    now))
        .toList();
  }

  static List<TimeAxis.Tick> ticks(Instant now) {
    var ticks = new ArrayList<TimeAxis.Tick>();
    for (int day = 2; day < DAYS; day += 5) {
      String date = TimeAxis.date(from(now).plus(Duration.ofDays(day)));
      ticks.add(new TimeAxis.Tick(x(day + 0.5), date, day % 2 == 0));
    }
    return ticks;
  }

  private static UsageChart of(
      PlanCosts costs, Charge total, GpuUse gpus, double maxIdleCost, Instant now) {
    NavigableMap<Instant, Charge> days = costs.byDay(from(now), now);
    double tallest = days.values().stream().mapToLong(Charge::reserved).max().orElseThrow();
    var used = new StringBuilder();
    var idle = new StringBuilder();
    var unknown = new StringBuilder();
    var line = new StringBuilder();
    double cost = 0;
    for (var entry : days.entrySet()) {
      int day = (int) Duration.between(from(now), entry.getKey()).toDays();
      Charge charge = entry.getValue();
      column(used, day, 0, charge.used() / tallest);
      column(idle, day, charge.used() / tallest, charge.known() / tallest);
      column(unknown, day, charge.known() / tallest, charge.reserved() / tallest);
      line.append(line.isEmpty() ? "M" + x(day) + " 98" : "H" + x(day));
      cost += charge.idleCost().doubleValue();
      line.append("L" + x(day + 1) + " " + TimeAxis.number(98 - 94 * cost / maxIdleCost));
    }
    String summary =
        total.usedPercent().orElseThrow()
            + "% used"
            + gpus.inWords().map(busy -> ", " + busy).orElse("")
            + (costs.priced()
                ? ", " + Words.money(total.idleCost(), costs.terms().currency()) + " idle"
                : "")
            + (total.unknown() < 3600 ? "" : "; " + total.unknown() / 3600 + " hours unknown")
            + (total.estimated() < 3600
                ? ""
                : "; " + total.estimated() / 3600 + " hours estimated");
    return new UsageChart(
        costs.terms().name(),
        summary,
        total.unwanted() * 4 > total.known() ? "warning" : "plain",
        used.toString(),
        idle.toString(),
        unknown.toString(),
        total.idleCost().signum() > 0 ? line.toString() : null,
        gpus.days().isEmpty() ? null : gpuMarks(gpus, now));
  }

  private static String gpuMarks(GpuUse gpus, Instant now) {
    var marks = new StringBuilder();
    for (GpuDay measured : gpus.days()) {
      long day = Duration.between(from(now), measured.day()).toDays();
      String y = TimeAxis.number(96 - 0.92 * measured.percent().doubleValue());
      marks.append("M%s %sH%s".formatted(x((double) day + 0.2), y, x((double) day + 0.8)));
    }
    return marks.toString();
  }

  private static void column(StringBuilder path, int day, double low, double high) {
    if (high > low) {
      String bottom = TimeAxis.number(100 - 100 * low);
      String top = TimeAxis.number(100 - 100 * high);
      path.append("M%s %sV%sH%sV%sZ".formatted(x(day + 0.06), bottom, top, x(day + 0.94), bottom));
    }
  }

  private static String x(double day) {
    return TimeAxis.number(100 * day / DAYS);
  }
}
