package io.hpmon.cli.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Block;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.model.gpu.GpuUse;
import io.hpmon.model.reserved.IdleInstances;
import io.hpmon.model.reserved.ReservedBlock;
import io.hpmon.rules.plan.Renewals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reserved capacity, and how much of it is used. */
record CapacityTables(Observation observation) {
  /** {@code timed} is empty for a block whose start or end is not known. */
  private record BlockRow(
      Scope scope, Reserved reserved, Block block, Optional<ReservedBlock> timed) {}

  private record UsageRow(
      Scope scope,
      Reserved reserved,
      IdleInstances idle,
      @Nullable Number usedPercent,
      GpuUse gpus) {
    Usage usage() {
      return idle.usage();
    }

    Tone tone() {
      return usage().idle() > idle.spare() ? Tone.WARNING : Tone.PLAIN;
    }

    /** As in "5 (2 unavailable, 1 spare)". */
    Cell idleCount() {
      var parts = new StringJoiner(", ", " (", ")").setEmptyValue("");
      if (idle.unavailable() > 0) {
        parts.add(idle.unavailable() + " unavailable");
      }
      if (idle.spare() > 0) {
        parts.add(idle.spare() + " spare");
      }
      return new Cell(usage().idle() + parts.toString(), usage().idle(), tone());
    }

    @Nullable Cell idleCost() {
      BigDecimal cost = usage().idleCostPerHour();
      return cost == null
          ? null
          : new Cell(Words.money(cost, reserved.terms().currency()), cost, tone());
    }
  }

  Table blocks() {
    var rows = new ArrayList<BlockRow>();
    for (ReservedBlock timed : ReservedBlock.in(observation.states())) {
      rows.add(new BlockRow(timed.scope(), timed.reserved(), timed.block(), Optional.of(timed)));
    }
    for (var owned : ReservedBlock.owners(observation.states()).entrySet()) {
      Reserved reserved = owned.getKey();
      for (Block block : reserved.validBlocks()) {
        if (!reserved.openEnded() && (block.start() == null || block.end() == null)) {
          rows.add(new BlockRow(owned.getValue(), reserved, block, Optional.empty()));
        }
      }
    }
    rows.removeIf(row -> row.block().over(observation.now()));
    return new TableBuilder<BlockRow>("Reserved capacity", "blocks")
        .column("Plan", "plan", row -> row.reserved().name())
        .column("Status", "status", row -> row.block().status())
        .column("Instances", "instances", row -> Words.instances(row.block()))
        .column("Accelerators", "accelerators", row -> accelerators(row.block()))
        .column("Start time", "startTime", row -> time(row.block().start()))
        .column("Reclaim time", "reclaimTime", row -> row.timed().map(this::reclaimTime))
        .column("Time left", "timeLeft", row -> row.timed().map(this::timeLeft))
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
    Instant now = observation.now();
    List<ScopeState> all = observation.allStates();
    Map<Scope, ScopeState> byScope =
        all.stream().collect(Collectors.toMap(ScopeState::scope, state -> state));
    ReservedBlock.owners(observation.states())
        .forEach(
            (reserved, scope) ->
                IdleInstances.of(reserved, all, now)
                    .ifPresent(
                        idle -> {
                          Charge month =
                              PlanCosts.recent(requireNonNull(byScope.get(scope)), reserved, now)
                                  .last30Days(now);
                          rows.add(
                              new UsageRow(
                                  scope,
                                  reserved,
                                  idle,
                                  month.usedPercent().orElse(null),
                                  GpuUse.of(all, reserved.arn(), now)));
                        }));
    rows.sort(
        Comparator.comparing(
                (UsageRow row) ->
                    requireNonNullElse(row.usage().idleCostPerHour(), BigDecimal.ZERO))
            .reversed());
    return new TableBuilder<UsageRow>("Use and idle spend", "usage")
        .column("Plan", "plan", row -> row.reserved().name())
        .column("Running", "running", row -> row.usage().running())
        .column("In use", "inUse", row -> row.usage().inUse())
        .column("Idle", "idle", UsageRow::idleCount)
        .column("Idle cost per hour", "idleCostPerHour", UsageRow::idleCost)
        .column("Used, 30 days", "usedPercent", row -> Cell.percent(row.usedPercent()))
        .column("GPUs busy", "gpuPercent", row -> Cell.percent(row.gpus().percent().orElse(null)))
        .jsonOnly("unavailable", row -> row.idle().unavailable())
        .jsonOnly("spare", row -> row.idle().spare())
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
        .column("Used", row -> Cell.percent(row.usedPercent()))
        .column("GPUs busy", row -> Cell.percent(row.gpus().percent().orElse(null)))
        .column("Cost of 30 days", CapacityTables::monthPrice)
        .column("After the end", Renewals.Row::cover)
        .scope(observation.manyScopes(), Renewals.Row::scope)
        .build(
            Renewals.of(observation.allStates(), observation.now()).stream()
                .filter(row -> observation.shows(row.plan().arn()))
                .toList());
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

  private Cell reclaimTime(ReservedBlock block) {
    return block.closes() ? time(block.reclaimTime()) : new Cell("(continues)", null, Tone.PLAIN);
  }

  /** The time until the instances are lost, after any extensions. The JSON has it in seconds. */
  private @Nullable Cell timeLeft(ReservedBlock block) {
    if (block.stretch() == null) {
      return null;
    }
    Duration left = Duration.between(observation.now(), block.reclaimTime());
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
