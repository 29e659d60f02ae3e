package io.hpmon.cli.report;

import io.hpmon.cli.source.Observation;
import io.hpmon.model.Holding;
import io.hpmon.model.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;

/** The timeline of reserved capacity: a row per plan, with a bar per block. */
final class Timeline {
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

  private final TimeAxis axis;
  private final Instant now;
  private final ZoneId zone;
  private final boolean manyScopes;

  private Timeline(Observation observation) {
    this.axis = new TimeAxis(observation.now());
    this.now = observation.now();
    this.zone = observation.zone();
    this.manyScopes = observation.manyScopes();
  }

  /** Plans that lose their instances soonest come first, and plans that have ended come last. */
  static List<Row> rows(Observation observation, List<Holding> holdings) {
    var timeline = new Timeline(observation);
    var plans = new LinkedHashMap<String, List<Holding>>();
    holdings.stream()
        .sorted(
            Comparator.comparing((Holding holding) -> holding.block().over(observation.now()))
                .thenComparing(holding -> holding.stretch().end()))
        .forEach(
            holding ->
                plans.computeIfAbsent(holding.plan().arn(), arn -> new ArrayList<>()).add(holding));
    return plans.values().stream()
        .flatMap(ofPlan -> timeline.splitOverlapping(ofPlan).stream())
        .map(timeline::row)
        .filter(row -> !row.bars().isEmpty())
        .toList();
  }

  /** Blocks that run side by side need rows of their own. */
  private List<List<Holding>> splitOverlapping(List<Holding> ofPlan) {
    var rows = new ArrayList<List<Holding>>();
    for (Holding holding : ofPlan.stream().sorted(Comparator.comparing(Holding::start)).toList()) {
      List<Holding> freeRow =
          rows.stream()
              .filter(blocks -> !blocks.get(blocks.size() - 1).end().isAfter(holding.start()))
              .findFirst()
              .orElse(null);
      if (freeRow == null) {
        freeRow = new ArrayList<>();
        rows.add(freeRow);
      }
      freeRow.add(holding);
    }
    return rows;
  }

  private Row row(List<Holding> blocks) {
    var bars = new ArrayList<Bar>();
    var gaps = new ArrayList<Gap>();
    var reclaims = new ArrayList<Reclaim>();
    Instant previousEnd = null;
    for (Holding holding : blocks) {
      if (previousEnd != null
          && previousEnd.isBefore(holding.start())
          && axis.shows(previousEnd, holding.start())) {
        gaps.add(new Gap(axis.x(previousEnd), axis.x(holding.start())));
      }
      previousEnd = holding.end();
      if (axis.shows(holding.start(), holding.end())) {
        String style =
            holding.block().over(now)
                ? "over"
                : holding.block().running(now) ? "running" : "scheduled";
        String tip =
            Words.hardware(holding.block())
                + ", "
                + Words.when(holding.start(), zone)
                + (holding.block().openEnded() ? " on" : " to " + Words.when(holding.end(), zone));
        bars.add(
            new Bar(
                axis.x(holding.start()), axis.width(holding.start(), holding.end()), style, tip));
      }
      if (holding.closes()
          && !holding.block().over(now)
          && axis.shows(holding.reclaimTime(), holding.end())) {
        reclaims.add(
            new Reclaim(
                axis.x(holding.reclaimTime()),
                axis.width(holding.reclaimTime(), holding.end()),
                (holding.block().reservation() ? "Ends at " : "Reclaimed from ")
                    + Words.when(holding.reclaimTime(), zone)));
      }
    }
    Holding current =
        blocks.stream()
            .filter(holding -> !holding.block().over(now))
            .findFirst()
            .orElse(blocks.get(blocks.size() - 1));
    boolean soon =
        current.block().running(now)
            && Holding.soon(Duration.between(now, current.stretch().reclaimTime()));
    return new Row(
        current.plan().name(),
        Words.chips(current.block()) + (manyScopes ? ", " + current.scope().id() : ""),
        nextEvent(current),
        soon ? "critical" : "plain",
        bars,
        gaps,
        reclaims);
  }

  private String nextEvent(Holding holding) {
    Instant reclaim = holding.stretch().reclaimTime();
    if (holding.block().over(now)) {
      return "ended";
    }
    if (now.isBefore(holding.start())) {
      return "starts in "
          + Words.span(Duration.between(now, holding.start()))
          + ", "
          + TimeAxis.date(holding.start());
    }
    if (holding.block().openEnded()) {
      return "no end";
    }
    return now.isBefore(reclaim)
        ? (holding.block().reservation() ? "ends in " : "reclaimed in ")
            + Words.span(Duration.between(now, reclaim))
            + ", "
            + TimeAxis.date(reclaim)
        : "being reclaimed";
  }
}
