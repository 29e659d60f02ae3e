package io.hpmon.cli.report;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Accelerator;
import io.hpmon.model.Block;
import io.hpmon.model.reserved.ReservedBlock;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How many accelerators of one model are reserved and usable, over the next 60 days. */
record AcceleratorChart(String name, int current, String outlook, String area) {
  /**
   * One chart for each accelerator model. Instance types with unknown accelerators are counted in
   * instances.
   */
  static List<AcceleratorChart> of(List<ReservedBlock> blocks, TimeAxis axis) {
    var steps = new TreeMap<String, NavigableMap<Instant, Integer>>();
    for (ReservedBlock reserved : blocks) {
      Block block = reserved.block();
      Instant start = Collections.max(List.of(reserved.start(), axis.now()));
      Instant end = reserved.closes() ? reserved.reclaimTime() : reserved.endOr(axis.to());
      if (!block.over(axis.now()) && end.isAfter(start) && start.isBefore(axis.to())) {
        Accelerator chip = block.accelerator();
        String name =
            chip.perInstance() > 0
                ? chip.plural()
                : requireNonNullElse(block.instanceType(), "other") + " instances";
        int count = block.instances() * Math.max(1, chip.perInstance());
        NavigableMap<Instant, Integer> changes =
            steps.computeIfAbsent(name, unused -> new TreeMap<>(Map.of(axis.now(), 0)));
        changes.merge(start, count, Integer::sum);
        changes.merge(end, -count, Integer::sum);
      }
    }
    var levels = new TreeMap<String, NavigableMap<Instant, Integer>>();
    steps.forEach((name, changes) -> levels.put(name, levels(changes.headMap(axis.to()))));
    // All charts have the same scale, so that their heights can be compared.
    int peak =
        levels.values().stream().flatMap(model -> model.values().stream()).reduce(1, Math::max);
    return levels.entrySet().stream()
        .map(model -> chart(model.getKey(), model.getValue(), peak, axis))
        .sorted(Comparator.comparing(AcceleratorChart::current).reversed())
        .toList();
  }

  private static NavigableMap<Instant, Integer> levels(SortedMap<Instant, Integer> changes) {
    var levels = new TreeMap<Instant, Integer>();
    int level = 0;
    for (Map.Entry<Instant, Integer> change : changes.entrySet()) {
      level += change.getValue();
      if (levels.isEmpty() || change.getValue() != 0) {
        levels.put(change.getKey(), level);
      }
    }
    return levels;
  }

  private static AcceleratorChart chart(
      String name, NavigableMap<Instant, Integer> levels, int peak, TimeAxis axis) {
    var area = new StringBuilder("M" + axis.x(axis.now()) + " 100");
    for (Map.Entry<Instant, Integer> level : levels.entrySet()) {
      double y = level.getValue() == 0 ? 100 : 96 - 92.0 * level.getValue() / peak;
      area.append("H" + axis.x(level.getKey()) + "V" + TimeAxis.number(y));
    }
    String next =
        levels.tailMap(axis.now(), false).entrySet().stream()
            .map(step -> step.getValue() + " from " + stepLabel(step.getKey(), levels.keySet()))
            .collect(Collectors.joining(", "));
    int lowest = Collections.min(levels.values());
    int highest = Collections.max(levels.values());
    int last = levels.lastEntry().getValue();
    String range = "between " + lowest + " and " + highest + "; " + last + " in 60 days";
    String outlook = levels.size() == 1 ? "no change" : levels.size() > 5 ? range : next;
    return new AcceleratorChart(name, levels.firstEntry().getValue(), outlook, area + "H100V100Z");
  }

  /** The date, and also the time of day if the count changes more than once on that date. */
  private static String stepLabel(Instant time, Set<Instant> steps) {
    String date = TimeAxis.date(time);
    long changesThatDay = steps.stream().skip(1).map(TimeAxis::date).filter(date::equals).count();
    LocalTime timeOfDay = LocalTime.ofInstant(time, ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES);
    return changesThatDay > 1 ? date + " " + timeOfDay : date;
  }
}
