package io.hpmon.cli.report;

import io.hpmon.cli.source.Observation;
import io.hpmon.model.Words;
import io.hpmon.model.reserved.ReservedBlock;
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
  static List<Row> rows(Observation observation, List<ReservedBlock> all) {
    var timeline = new Timeline(observation);
    var plans = new LinkedHashMap<String, List<ReservedBlock>>();
    all.stream()
        .sorted(
            Comparator.comparing((ReservedBlock one) -> one.block().over(observation.now()))
                .thenComparing(one -> one.stretch() == null ? Instant.MAX : one.stretch().end()))
        .forEach(
            one -> plans.computeIfAbsent(one.reserved().arn(), arn -> new ArrayList<>()).add(one));
    return plans.values().stream()
        .flatMap(ofPlan -> timeline.splitOverlapping(ofPlan).stream())
        .map(timeline::row)
        .filter(row -> !row.bars().isEmpty())
        .toList();
  }

  /** Blocks that run side by side need rows of their own. */
  private List<List<ReservedBlock>> splitOverlapping(List<ReservedBlock> ofPlan) {
    var rows = new ArrayList<List<ReservedBlock>>();
    for (ReservedBlock one :
        ofPlan.stream().sorted(Comparator.comparing(ReservedBlock::start)).toList()) {
      List<ReservedBlock> freeRow =
          rows.stream()
              .filter(
                  blocks -> !blocks.get(blocks.size() - 1).endOr(axis.to()).isAfter(one.start()))
              .findFirst()
              .orElse(null);
      if (freeRow == null) {
        freeRow = new ArrayList<>();
        rows.add(freeRow);
      }
      freeRow.add(one);
    }
    return rows;
  }

  private Row row(List<ReservedBlock> blocks) {
    var bars = new ArrayList<Bar>();
    var gaps = new ArrayList<Gap>();
    var reclaims = new ArrayList<Reclaim>();
    Instant previousEnd = null;
    for (ReservedBlock one : blocks) {
      if (previousEnd != null
          && previousEnd.isBefore(one.start())
          && axis.shows(previousEnd, one.start())) {
        gaps.add(new Gap(axis.x(previousEnd), axis.x(one.start())));
      }
      previousEnd = one.endOr(axis.to());
      if (axis.shows(one.start(), one.endOr(axis.to()))) {
        String style =
            one.block().over(now)
                ? "over"
                : one.reserved().runningBlocks(now).contains(one.block()) ? "running" : "scheduled";
        String tip =
            Words.hardware(one.block())
                + ", "
                + Words.when(one.start(), zone)
                + (one.stretch() == null ? " on" : " to " + Words.when(one.endOr(axis.to()), zone));
        bars.add(
            new Bar(
                axis.x(one.start()), axis.width(one.start(), one.endOr(axis.to())), style, tip));
      }
      if (one.closes()
          && !one.block().over(now)
          && axis.shows(one.reclaimTime(), one.endOr(axis.to()))) {
        reclaims.add(
            new Reclaim(
                axis.x(one.reclaimTime()),
                axis.width(one.reclaimTime(), one.endOr(axis.to())),
                (one.reserved().terminatesInstances() ? "Reclaimed from " : "Ends at ")
                    + Words.when(one.reclaimTime(), zone)));
      }
    }
    ReservedBlock current =
        blocks.stream()
            .filter(one -> !one.block().over(now))
            .findFirst()
            .orElse(blocks.get(blocks.size() - 1));
    boolean soon =
        current.block().running(now)
            && current.stretch() != null
            && ReservedBlock.soon(Duration.between(now, current.reclaimTime()));
    return new Row(
        current.reserved().name(),
        Words.chips(current.block()) + (manyScopes ? ", " + current.scope().id() : ""),
        nextEvent(current),
        soon ? "critical" : "plain",
        bars,
        gaps,
        reclaims);
  }

  private String nextEvent(ReservedBlock one) {

    if (one.block().over(now)) {
      return "ended";
    }
    if (now.isBefore(one.start())) {
      return "starts in "
          + Words.span(Duration.between(now, one.start()))
          + ", "
          + TimeAxis.date(one.start());
    }
    if (one.stretch() == null) {
      return "no end";
    }
    Instant reclaim = one.reclaimTime();
    return now.isBefore(reclaim)
        ? (one.reserved().terminatesInstances() ? "reclaimed in " : "ends in ")
            + Words.span(Duration.between(now, reclaim))
            + ", "
            + TimeAxis.date(reclaim)
        : "being reclaimed";
  }
}
