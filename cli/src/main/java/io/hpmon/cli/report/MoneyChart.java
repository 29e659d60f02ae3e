package io.hpmon.cli.report;

import static java.util.Objects.requireNonNull;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.source.SelectedPart;
import io.hpmon.cost.CostSplit;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.model.Words;
import io.hpmon.rules.plan.Forecast;
import java.math.BigDecimal;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Amounts of money as labelled bars. Widths are percentages.
 *
 * @param note says how to read it
 * @param more the bars that are collapsed
 */
record MoneyChart(String title, String note, List<Bar> bars, List<Bar> more) {
  private static final int BARS_SHOWN = 12;
  private static final int FORECAST_MONTHS = 6;

  /** {@code outerWidth} is that of a paler bar behind it, if there is one. */
  record Bar(String name, String amount, String style, String width, @Nullable String outerWidth) {}

  /** The charts that have anything to show. */
  static List<MoneyChart> of(Observation observation, Ledger ledger, PeriodCosts last30Days) {
    return Stream.of(
            split(
                "Cost by cluster",
                "The last 30 days.",
                last30Days.by(CostSplit.By.CLUSTER),
                observation.part()),
            split(
                "Cost by team",
                "The last 30 days. The cost is divided by quota, not by measured use.",
                last30Days.by(CostSplit.By.TEAM),
                observation.part()),
            forecast(
                Forecast.of(
                    ledger.plans(), observation.allStates(), observation.now(), FORECAST_MONTHS),
                observation.part()))
        .filter(chart -> !chart.bars().isEmpty())
        .toList();
  }

  int moreCount() {
    return more.size();
  }

  private static MoneyChart split(
      String title, String note, CostSplit split, @Nullable SelectedPart part) {
    List<CostSplit.Row> all =
        part == null
            ? split.rows()
            : split.rowsOf(user -> part.includes(user.scope(), user.inScope()));
    List<CostSplit.Row> rows = all.stream().filter(row -> row.currency() != null).toList();
    var largest = new HashMap<String, BigDecimal>();
    rows.forEach(
        row -> largest.merge(requireNonNull(row.currency()), row.amount().cost(), BigDecimal::max));
    var bars = new ArrayList<Bar>();
    var more = new ArrayList<Bar>();
    for (CostSplit.Row row : rows) {
      String style =
          switch (row.owner().use()) {
            case NAMED, NO_TEAM, OTHER -> "used";
            case IDLE -> "idle";
            case UNKNOWN -> "unknown";
          };
      BigDecimal cost = row.amount().cost();
      // The rows that belong to nobody come last, and are always shown.
      boolean shown = bars.size() < BARS_SHOWN || row.owner().use() != CostSplit.Use.NAMED;
      (shown ? bars : more)
          .add(
              new Bar(
                  split.nameOf(row.owner()),
                  Words.money(cost, row.currency()),
                  style,
                  width(cost, requireNonNull(largest.get(row.currency()))),
                  null));
    }
    return new MoneyChart(title, note, bars, more);
  }

  private static MoneyChart forecast(List<Forecast.Month> months, @Nullable SelectedPart part) {
    var largest = new HashMap<String, BigDecimal>();
    months.forEach(month -> largest.merge(month.currency(), month.ifRenewed(), BigDecimal::max));
    var bars = new ArrayList<Bar>();
    for (Forecast.Month month : months) {
      BigDecimal scale = requireNonNull(largest.get(month.currency()));
      boolean renews = month.ifRenewed().compareTo(month.committed()) > 0;
      bars.add(
          new Bar(
              DateTimeFormatter.ofPattern("MMMM uuuu", Locale.US).format(month.month()),
              Words.money(month.committed(), month.currency())
                  + (renews ? ", or " + Words.money(month.ifRenewed(), null) + " if renewed" : ""),
              "used",
              width(month.committed(), scale),
              renews ? width(month.ifRenewed(), scale) : null));
    }
    return new MoneyChart(
        "Forecast",
        "The solid part is already bought. The outlined part assumes that each running plan"
            + " continues at its current price, unless another plan can take its work."
            + (part == null
                ? ""
                : " The full cost of each plan is shown, even if others share the plan."),
        bars,
        List.of());
  }

  private static String width(BigDecimal amount, BigDecimal largest) {
    return TimeAxis.number(
        largest.signum() == 0 ? 0 : 100 * amount.doubleValue() / largest.doubleValue());
  }
}
