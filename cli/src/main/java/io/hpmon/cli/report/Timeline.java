package io.hpmon.cli.report;

import static java.util.stream.Collectors.groupingBy;

import io.hpmon.cli.source.Observation;
import io.hpmon.model.Reserved;
import io.hpmon.model.Words;
import io.hpmon.model.reserved.ReservedBlock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The timeline of reserved capacity: a row per plan or reservation, with a bar per block. */
record Timeline(Observation observation, TimeAxis axis) {
  record Bar(String x, String width, String style, String tip) {}

  record Gap(String from, String to) {}

  record Reclaim(String x, String width, String tip) {}

  record Row(
      String name,
      String hardware,
      String next,
      String tone,
      List<Bar> bars,
      List<Gap> gaps,
      List<Reclaim> reclaims) {}

  /** Plans that lose their instances soonest come first, and plans that have ended come last. */
  List<Row> rows(List<ReservedBlock> blocks) {
    Map<Reserved, List<ReservedBlock>> byPlan =
        blocks.stream()
            .sorted(Comparator.comparing(this::over).thenComparing(Timeline::stretchEnd))
            .collect(groupingBy(ReservedBlock::reserved, LinkedHashMap::new, Collectors.toList()));
    return byPlan.values().stream()
        .flatMap(ofPlan -> splitOverlapping(ofPlan).stream())
        .map(this::row)
        .filter(row -> !row.bars().isEmpty())
        .toList();
  }

  /** Blocks that run at the same time need separate rows. */
  private List<List<ReservedBlock>> splitOverlapping(List<ReservedBlock> blocks) {
    var rows = new ArrayList<List<ReservedBlock>>();
    for (var block : blocks.stream().sorted(Comparator.comparing(ReservedBlock::start)).toList()) {
      rows.stream()
          .filter(row -> !end(row.get(row.size() - 1)).isAfter(block.start()))
          .findFirst()
          .ifPresentOrElse(row -> row.add(block), () -> rows.add(new ArrayList<>(List.of(block))));
    }
    return rows;
  }

  private Row row(List<ReservedBlock> blocks) {
    var bars = new ArrayList<Bar>();
    var gaps = new ArrayList<Gap>();
    var reclaims = new ArrayList<Reclaim>();
    Instant previousEnd = Instant.MAX;
    for (ReservedBlock block : blocks) {
      if (previousEnd.isBefore(block.start()) && axis.shows(previousEnd, block.start())) {
        gaps.add(new Gap(axis.x(previousEnd), axis.x(block.start())));
      }
      previousEnd = end(block);
      if (axis.shows(block.start(), end(block))) {
        bars.add(bar(block));
      }
      if (block.closes() && !over(block) && axis.shows(block.reclaimTime(), end(block))) {
        Instant from = block.reclaimTime();
        String label = block.reserved().terminatesInstances() ? "Reclaimed from " : "Ends at ";
        reclaims.add(new Reclaim(axis.x(from), axis.width(from, end(block)), label + when(from)));
      }
    }
    ReservedBlock last = blocks.get(blocks.size() - 1);
    ReservedBlock current = blocks.stream().filter(block -> !over(block)).findFirst().orElse(last);
    boolean soon =
        current.block().running(axis.now())
            && current.stretch() != null
            && ReservedBlock.soon(Duration.between(axis.now(), current.reclaimTime()));
    String scope = observation.manyScopes() ? ", " + current.scope().id() : "";
    return new Row(
        current.reserved().name(),
        Words.chips(current.block()) + scope,
        nextEvent(current),
        soon ? "critical" : "plain",
        bars,
        gaps,
        reclaims);
  }

  private Bar bar(ReservedBlock block) {
    boolean running = block.reserved().runningBlocks(axis.now()).contains(block.block());
    String until = block.stretch() == null ? " on" : " to " + when(end(block));
    return new Bar(
        axis.x(block.start()),
        axis.width(block.start(), end(block)),
        over(block) ? "over" : running ? "running" : "scheduled",
        Words.hardware(block.block()) + ", " + when(block.start()) + until);
  }

  private String nextEvent(ReservedBlock block) {
    if (over(block)) {
      return "ended";
    } else if (axis.now().isBefore(block.start())) {
      return "starts" + countdown(block.start());
    } else if (block.stretch() == null) {
      return "no end";
    }
    String verb = block.reserved().terminatesInstances() ? "reclaimed" : "ends";
    Instant reclaim = block.reclaimTime();
    return axis.now().isBefore(reclaim) ? verb + countdown(reclaim) : "being reclaimed";
  }

  private String countdown(Instant time) {
    return " in " + Words.span(Duration.between(axis.now(), time)) + ", " + TimeAxis.date(time);
  }

  /** A block without an end is drawn to the right edge of the chart. */
  private Instant end(ReservedBlock block) {
    return block.endOr(axis.to());
  }

  private static Instant stretchEnd(ReservedBlock block) {
    return block.stretch() == null ? Instant.MAX : block.stretch().end();
  }

  private boolean over(ReservedBlock block) {
    return block.block().over(axis.now());
  }

  private String when(Instant time) {
    return Words.when(time, observation.zone());
  }
}
