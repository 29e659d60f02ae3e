package io.hpmon.cli.plan;

import io.hpmon.cli.cost.CostTables;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanCosts;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TreeMap;

/** One plan's hours and cost so far, by day and by week. */
final class UseTables {
  private static final int MAX_DAYS_SHOWN = 14;

  private final boolean priced;
  private final Map<LocalDate, Charge> days = new TreeMap<>();

  UseTables(PlanCosts costs, Instant now) {
    priced = costs.priced();
    costs
        .byDay(Instant.EPOCH, now)
        .forEach((day, charge) -> days.put(LocalDate.ofInstant(day, ZoneOffset.UTC), charge));
  }

  Table forPeople() {
    return days.size() > MAX_DAYS_SHOWN ? weeks() : days();
  }

  Table days() {
    return table("Instance-hours by UTC day", "days", "Day", "day", days);
  }

  Table weeks() {
    var weeks = new TreeMap<LocalDate, Charge>();
    days.forEach((day, charge) -> weeks.merge(day.with(DayOfWeek.MONDAY), charge, Charge::plus));
    return table("Instance-hours by week", "weeks", "Week from", "week", weeks);
  }

  private Table table(
      String title, String key, String heading, String dateKey, Map<LocalDate, Charge> rows) {
    var table =
        new TableBuilder<Map.Entry<LocalDate, Charge>>(title, key)
            .column(heading, dateKey, row -> row.getKey().toString());
    return CostTables.hidingEmptyParts(
        CostTables.addChargeColumns(table, Map.Entry::getValue, row -> priced)
            .build(rows.entrySet()),
        rows.values().stream().reduce(Charge.NONE, Charge::plus));
  }
}
