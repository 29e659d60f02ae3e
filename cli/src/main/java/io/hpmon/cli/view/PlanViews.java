package io.hpmon.cli.view;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.model.Block;
import io.hpmon.model.Holding;
import io.hpmon.model.Plan;
import io.hpmon.model.Scope;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.rules.plan.Renewals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reserved capacity, and how much of it is used. */
final class PlanViews {
  private final Observation seen;

  PlanViews(Observation seen) {
    this.seen = seen;
  }

  Table blocks() {
    var rows =
        new OutputTable<>(
            "Reserved capacity",
            "blocks",
            Output.BlockRow.class,
            "Plan",
            "Status",
            "Instances",
            "Accelerators",
            "Start time",
            "Reclaim time",
            "Time left",
            "End time",
            "Scope",
            "Arn",
            "Instance count",
            "Instance type",
            "Accelerator count");
    Holding.in(seen.states()).stream()
        .filter(holding -> !holding.block().over(seen.now()))
        .forEach(holding -> block(rows, holding.scope(), holding.plan(), holding.block(), holding));
    Holding.plans(seen.states())
        .forEach(
            (plan, scope) ->
                plan.validBlocks().stream()
                    .filter(block -> block.start() == null || block.end() == null)
                    .filter(block -> !block.over(seen.now()))
                    .forEach(block -> block(rows, scope, plan, block, null)));
    return rows.table().hiding("End time", "Instance count", "Instance type", "Accelerator count");
  }

  Table usage() {
    var rows =
        new OutputTable<>(
            "Use and idle spend",
            "usage",
            Output.UsageRow.class,
            "Plan",
            "Running",
            "In use",
            "Idle",
            "Idle cost per hour",
            "Currency",
            "Scope",
            "Arn");
    Holding.plans(seen.states()).entrySet().stream()
        .flatMap(entry -> usageOf(entry.getKey(), entry.getValue()))
        .sorted(
            Comparator.comparing(
                    (Output.UsageRow row) ->
                        requireNonNullElse(row.idleCostPerHour(), BigDecimal.ZERO))
                .reversed())
        .forEach(row -> rows.add(row, idleCells(row)));
    return rows.table().hiding("Currency");
  }

  /** Only the report shows it, so it has no output record. */
  Table renewals() {
    var table =
        new Table(
            "Renewals",
            "renewals",
            "Plan",
            "Capacity",
            "Ends",
            "Used",
            "30 days at its rate",
            "Cover",
            "Scope");
    for (Renewals.Row row : Renewals.of(seen.states(), seen.now())) {
      table.row(
          row.plan().name(),
          Words.chips(row.block()),
          Cell.time(row.end(), seen.zone()),
          row.usedPercent() == null ? null : row.usedPercent() + "%",
          row.monthPrice() == null ? null : Words.money(row.monthPrice(), row.plan().currency()),
          row.cover(),
          row.scope().id());
    }
    return table;
  }

  /** {@code holding} is null for a block without times. */
  private void block(
      OutputTable<Output.BlockRow> rows,
      Scope scope,
      Plan plan,
      Block block,
      @Nullable Holding holding) {
    Instant reclaim = holding != null && holding.closes() ? holding.reclaimTime() : null;
    // Until the instances go, which for an extended block is the end of its stretch.
    Duration left =
        holding == null || block.openEnded()
            ? null
            : Duration.between(seen.now(), holding.stretch().reclaimTime());
    Instant end = block.openEnded() ? null : block.end();
    Cell reclaimed =
        holding == null || holding.closes()
            ? Cell.time(reclaim, seen.zone())
            : new Cell("(continues)", null, Tone.PLAIN);
    rows.add(
        new Output.BlockRow(
            plan.name(),
            block.status(),
            Words.instances(block),
            block.accelerator().perInstance() == 0 ? null : Words.chips(block),
            block.start(),
            reclaim,
            left == null ? null : Math.max(0, left.toSeconds()),
            end,
            scope.id(),
            plan.subjectOf(block),
            block.instanceCount(),
            block.instanceType(),
            block.instanceCount() == null || block.accelerator().perInstance() == 0
                ? null
                : block.instanceCount() * block.accelerator().perInstance()),
        Map.of(
            "startTime", Cell.time(block.start(), seen.zone()),
            "reclaimTime", reclaimed,
            "timeLeft", timeLeft(left),
            "endTime", Cell.time(end, seen.zone())));
  }

  private Stream<Output.UsageRow> usageOf(Plan plan, Scope scope) {
    return Usage.of(plan, seen.now()).stream()
        .map(
            usage ->
                new Output.UsageRow(
                    plan.name(),
                    usage.running(),
                    usage.inUse(),
                    usage.idle(),
                    usage.idleCostPerHour(),
                    plan.currency(),
                    scope.id(),
                    plan.arn()));
  }

  private static Map<String, Cell> idleCells(Output.UsageRow row) {
    BigDecimal cost = row.idleCostPerHour();
    Tone tone = row.idle() > 0 ? Tone.WARNING : Tone.PLAIN;
    Cell money =
        cost == null
            ? Cell.of(null, Tone.PLAIN)
            : new Cell(Words.money(cost, row.currency()), cost, tone);
    return Map.of("idle", Cell.of(row.idle(), tone), "idleCostPerHour", money);
  }

  private static Cell timeLeft(@Nullable Duration left) {
    if (left == null) {
      return Cell.of(null, Tone.PLAIN);
    }
    if (left.isNegative() || left.isZero()) {
      return new Cell("reclaiming", 0, Tone.CRITICAL);
    }
    return new Cell(
        Words.span(left),
        left.toSeconds(),
        left.toHours() < 1 ? Tone.CRITICAL : Holding.soon(left) ? Tone.WARNING : Tone.PLAIN);
  }
}
