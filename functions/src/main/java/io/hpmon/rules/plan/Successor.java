package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Block;
import io.hpmon.model.Fields;
import io.hpmon.model.Plan;
import io.hpmon.model.Stretch;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import io.hpmon.review.ScopeView;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Another plan that the work on an ending block can move to.
 *
 * @param gap from the block's reclaim time to this start
 */
record Successor(Plan plan, PlanTarget use, Instant start, int instances, Duration gap) {
  private static final Duration STARTS_WITHIN = Duration.ofHours(24);

  /** The one with the shortest gap first. */
  static List<Successor> of(ScopeView view, PlanBlock ending) {
    return of(view, ending, 0);
  }

  /** The work may need as many instances as were in use lately, though fewer are now. */
  static List<Successor> of(ScopeView view, PlanBlock ending, int recentPeak) {
    return of(view.live(Plan.class), ending, recentPeak, view.now());
  }

  static List<Successor> of(Stream<Plan> plans, PlanBlock ending, int recentPeak, Instant now) {
    int held = ending.block().instances();
    // Before and after a block runs, the count in use says nothing of its work.
    Integer inUse = ending.block().running(now) ? ending.plan().instancesInUse() : null;
    int needed = inUse == null ? held : Math.min(held, Math.max(inUse, recentPeak));
    return plans
        .flatMap(other -> of(other, ending, needed, now).stream())
        .sorted(Comparator.comparing(Successor::gap).thenComparing(one -> one.plan().name()))
        .toList();
  }

  private static Optional<Successor> of(Plan other, PlanBlock ending, int needed, Instant now) {
    String target =
        ending.plan().targets().stream().filter(other.targets()::contains).findFirst().orElse(null);
    String type = ending.block().instanceType();
    if (target == null || type == null || other.arn().equals(ending.plan().arn())) {
      return Optional.empty();
    }
    List<Stretch> usable =
        other.stretches().stream()
            .filter(
                stretch ->
                    type.equals(stretch.last().instanceType())
                        && !stretch.last().over(ending.end())
                        && !stretch.start().isAfter(ending.end().plus(STARTS_WITHIN)))
            .sorted(Comparator.comparing(Stretch::start))
            .toList();
    int instances = 0;
    int running = 0;
    for (Stretch stretch : usable) {
      Instant needFrom = Collections.max(List.of(ending.end(), stretch.start()));
      int count =
          stretch.blocks().stream()
              .filter(block -> block.running(needFrom))
              .mapToInt(Block::instances)
              .sum();
      instances += count;
      running += stretch.running(now) ? count : 0;
      // Where AWS does not say how much is in use, all of it may be.
      int inUse = Math.min(running, requireNonNullElse(other.instancesInUse(), running));
      if (instances - inUse >= needed) {
        Duration gap =
            Collections.max(
                List.of(Duration.ZERO, Duration.between(ending.reclaimTime(), stretch.start())));
        return Optional.of(
            new Successor(
                other,
                PlanTarget.of(target),
                stretch.start(),
                instances,
                stretch.running(now) ? Duration.ZERO : gap));
      }
    }
    return Optional.empty();
  }

  String inWords(Draft draft) {
    String when =
        !start.isAfter(draft.now())
            ? "runs already"
            : "starts at "
                + draft.when(start)
                + (gap.isZero() ? "" : ", after a gap of " + Words.span(gap));
    return "Plan "
        + plan.name()
        + " can take this work: it has "
        + Words.count(instances, "instance")
        + " and "
        + when
        + "."
        + (plan.has("Pending") ? " Its payment is still pending." : "");
  }

  Map<String, Object> details() {
    return new Fields()
        .put("plan", plan.name())
        .put("startTime", start)
        .put("instanceCount", instances)
        .put("gapMinutes", (int) gap.toMinutes())
        .toMap();
  }
}
