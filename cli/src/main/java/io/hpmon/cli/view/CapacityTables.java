package io.hpmon.cli.view;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.model.Block;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.model.reserved.ReservedBlock;
import io.hpmon.rules.plan.Renewals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Reserved capacity, and how much of it is used. */
record CapacityTables(Observation observation) {
  /** {@code one} is null for a block without times. */
  private record BlockRow(
      Scope scope, Reserved reserved, Block block, @Nullable ReservedBlock one) {}

  private record UsageRow(Scope scope, Reserved reserved, Usage usage) {
    Tone tone() {
      return usage.idle() > 0 ? Tone.WARNING : Tone.PLAIN;
    }

    @Nullable Cell idleCost() {
      BigDecimal cost = usage.idleCostPerHour();
      return cost == null
          ? null
          : new Cell(Words.money(cost, reserved.terms().currency()), cost, tone());
    }
  }

  Table blocks() {
    var rows = new ArrayList<BlockRow>();
    for (ReservedBlock one : ReservedBlock.in(observation.states())) {
      rows.add(new BlockRow(one.scope(), one.reserved(), one.block(), one));
    }
    ReservedBlock.owners(observation.states())
        .forEach(
            (reserved, scope) ->
                reserved.validBlocks().stream()
                    .filter(
                        block ->
                            !reserved.openEnded() && (block.start() == null || block.end() == null))
                    .forEach(block -> rows.add(new BlockRow(scope, reserved, block, null))));
    rows.removeIf(row -> row.block().over(observation.now()));
    return new TableBuilder<BlockRow>("Reserved capacity", "blocks")
        .column("Plan", "plan", row -> row.reserved().name())
        .column("Status", "status", row -> row.block().status())
        .column("Instances", "instances", row -> Words.instances(row.block()))
        .column("Accelerators", "accelerators", row -> accelerators(row.block()))
        .column("Start time", "startTime", row -> time(row.block().start()))
        .column("Reclaim time", "reclaimTime", row -> reclaimTime(row.one()))
        .column("Time left", "timeLeft", row -> timeLeft(row.one()))
        .jsonOnly("endTime", row -> row.block().end())
        .scope(observation.manyScopes(), BlockRow::scope)
        .jsonOnly("arn", row -> row.reserved().subjectOf(row.block()))
        .jsonOnly("instanceCount", row -> row.block().instanceCount())
        .jsonOnly("instanceType", row -> row.block().instanceType())
        .jsonOnly("acceleratorCount", row -> acceleratorCount(row.block()))
        .build(rows);
  }

  Table usage() {
    var rows = new ArrayList<UsageRow>();
    ReservedBlock.owners(observation.states())
        .forEach(
            (reserved, scope) ->
                reserved
                    .usage(observation.now())
                    .ifPresent(usage -> rows.add(new UsageRow(scope, reserved, usage))));
    rows.sort(
        Comparator.comparing(
                (UsageRow row) ->
                    requireNonNullElse(row.usage().idleCostPerHour(), BigDecimal.ZERO))
            .reversed());
    return new TableBuilder<UsageRow>("Use and idle spend", "usage")
        .column("Plan", "plan", row -> row.reserved().name())
        .column("Running", "running", row -> row.usage().running())
        .column("In use", "inUse", row -> row.usage().inUse())
        .column("Idle", "idle", row -> Cell.of(row.usage().idle(), row.tone()))
        .column("Idle cost per hour", "idleCostPerHour", UsageRow::idleCost)
        .jsonOnly("currency", row -> row.reserved().terms().currency())
        .scope(observation.manyScopes(), UsageRow::scope)
        .jsonOnly("arn", row -> row.reserved().arn())
        .build(rows);
  }

  Table renewals() {
    return new TableBuilder<Renewals.Row>("Renewals", "renewals")
        .column("Plan", row -> row.plan().name())
        .column("Capacity", row -> Words.chips(row.block()))
        .column("Ends", row -> time(row.end()))
        .column("Used", row -> row.usedPercent() == null ? null : row.usedPercent() + "%")
        .column("30 days at its rate", CapacityTables::monthPrice)
        .column("Cover", Renewals.Row::cover)
        .scope(observation.manyScopes(), Renewals.Row::scope)
        .build(Renewals.of(observation.states(), observation.now()));
  }

  private static @Nullable String monthPrice(Renewals.Row row) {
    return row.monthPrice() == null ? null : Words.money(row.monthPrice(), row.plan().currency());
  }

  private static @Nullable String accelerators(Block block) {
    return block.accelerator().perInstance() == 0 ? null : Words.chips(block);
  }

  private static @Nullable Integer acceleratorCount(Block block) {
    int perInstance = block.accelerator().perInstance();
    return block.instanceCount() == null || perInstance == 0
        ? null
        : block.instanceCount() * perInstance;
  }

  private @Nullable Cell reclaimTime(@Nullable ReservedBlock one) {
    if (one == null) {
      return null;
    }
    return one.closes() ? time(one.reclaimTime()) : new Cell("(continues)", null, Tone.PLAIN);
  }

  /** Counts to the end of the last extension, when the instances go. The JSON has seconds. */
  private @Nullable Cell timeLeft(@Nullable ReservedBlock one) {
    if (one == null || one.stretch() == null) {
      return null;
    }
    Duration left = Duration.between(observation.now(), one.reclaimTime());
    if (left.isNegative() || left.isZero()) {
      return new Cell("reclaiming", 0, Tone.CRITICAL);
    }
    return new Cell(
        Words.span(left),
        left.toSeconds(),
        left.toHours() < 1 ? Tone.CRITICAL : ReservedBlock.soon(left) ? Tone.WARNING : Tone.PLAIN);
  }

  private Cell time(@Nullable Instant time) {
    return Cell.time(time, observation.zone());
  }
}
