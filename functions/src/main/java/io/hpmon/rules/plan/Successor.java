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
 * @param gap the time without instances, from the ending block's reclaim time to {@code start}
 */
record Successor(Plan plan, PlanTarget target, Instant start, int instances, Duration gap) {
  static final Duration STARTS_WITHIN = Duration.ofHours(24);

  /**
   * The successor with the shortest gap is first. Each has room for the instances in use now, or
   * for {@code recentPeak} if that is more.
   */
  static List<Successor> of(ScopeView view, PlanBlock ending, int recentPeak) {
    return of(view.live(Plan.class), ending, recentPeak, view.now());
  }

  static List<Successor> of(Stream<Plan> plans, PlanBlock ending, int recentPeak, Instant now) {
    int reserved = ending.block().instances();
    // The plan's count in use describes this block's work only while the block runs.
    Integer inUse = ending.block().running(now) ? ending.plan().instancesInUse() : null;
    int needed = inUse == null ? reserved : Math.min(reserved, Math.max(inUse, recentPeak));
    return plans
        .flatMap(other -> of(other, ending, needed, now).stream())
        .sorted(Comparator.comparing(Successor::gap).thenComparing(next -> next.plan().name()))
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
            .filter(stretch -> type.equals(stretch.last().instanceType()))
            .filter(stretch -> !stretch.last().over(ending.end()))
            .filter(stretch -> !stretch.start().isAfter(ending.end().plus(STARTS_WITHIN)))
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
        Duration wait = Duration.between(ending.reclaimTime(), stretch.start());
        Duration gap = stretch.running(now) || wait.isNegative() ? Duration.ZERO : wait;
        return Optional.of(
            new Successor(other, PlanTarget.of(target), stretch.start(), instances, gap));
      }
    }
    return Optional.empty();
  }

  String inWords(Draft draft) {
    String afterGap = gap.isZero() ? "" : ", after a gap of " + Words.span(gap);
    String when =
        start.isAfter(draft.now())
            ? "starts at " + draft.when(start) + afterGap
            : "is already running";
    String payment = plan.has("Pending") ? " Its payment is still pending." : "";
    return "Plan %s can take this work: it has %s and %s.%s"
        .formatted(plan.name(), Words.count(instances, "instance"), when, payment);
  }

  String moveAdvice() {
    return target.moveAdvice(plan.name());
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
