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

  private final Axis axis;
  private final Instant now;
  private final ZoneId zone;
  private final boolean manyScopes;

  private Timeline(Observation seen) {
    this.axis = new Axis(seen.now());
    this.now = seen.now();
    this.zone = seen.zone();
    this.manyScopes = seen.states().size() > 1;
  }

  /** What loses its instances soonest comes first, and what is over last. */
  static List<Row> rows(Observation seen, List<Holding> holdings) {
    var timeline = new Timeline(seen);
    var plans = new LinkedHashMap<String, List<Holding>>();
    holdings.stream()
        .sorted(
            Comparator.comparing((Holding holding) -> holding.block().over(seen.now()))
                .thenComparing(holding -> holding.stretch().end()))
        .forEach(
            holding ->
                plans.computeIfAbsent(holding.plan().arn(), arn -> new ArrayList<>()).add(holding));
    return plans.values().stream()
        .flatMap(ofPlan -> timeline.lanes(ofPlan).stream())
        .map(timeline::row)
        .filter(row -> !row.bars().isEmpty())
        .toList();
  }

  /** Blocks that run side by side need rows of their own. */
  private List<List<Holding>> lanes(List<Holding> ofPlan) {
    var lanes = new ArrayList<List<Holding>>();
    for (Holding holding : ofPlan.stream().sorted(Comparator.comparing(Holding::start)).toList()) {
      List<Holding> free =
          lanes.stream()
              .filter(lane -> !lane.get(lane.size() - 1).end().isAfter(holding.start()))
              .findFirst()
              .orElse(null);
      if (free == null) {
        free = new ArrayList<>();
        lanes.add(free);
      }
      free.add(holding);
    }
    return lanes;
  }

  private Row row(List<Holding> lane) {
    var bars = new ArrayList<Bar>();
    var gaps = new ArrayList<Gap>();
    var reclaims = new ArrayList<Reclaim>();
    Instant previousEnd = null;
    for (Holding holding : lane) {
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
        lane.stream()
            .filter(holding -> !holding.block().over(now))
            .findFirst()
            .orElse(lane.get(lane.size() - 1));
    boolean soon =
        current.block().running(now)
            && Holding.soon(Duration.between(now, current.stretch().reclaimTime()));
    return new Row(
        current.plan().name(),
        Words.chips(current.block()) + (manyScopes ? ", " + current.scope().id() : ""),
        next(current),
        soon ? "critical" : "plain",
        bars,
        gaps,
        reclaims);
  }

  private String next(Holding holding) {
    Instant reclaim = holding.stretch().reclaimTime();
    if (holding.block().over(now)) {
      return "ended";
    }
    if (now.isBefore(holding.start())) {
      return "starts in "
          + Words.span(Duration.between(now, holding.start()))
          + ", "
          + Axis.date(holding.start());
    }
    if (holding.block().openEnded()) {
      return "no end";
    }
    return now.isBefore(reclaim)
        ? (holding.block().reservation() ? "ends in " : "reclaimed in ")
            + Words.span(Duration.between(now, reclaim))
            + ", "
            + Axis.date(reclaim)
        : "being reclaimed";
  }
}
