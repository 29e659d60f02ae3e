package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Completes a plan's blocks from its own times, where AWS says less of them than of the plan. */
final class ImpliedBlocks {
  private ImpliedBlocks() {}

  static Plan add(Plan plan, @Nullable Plan stored) {
    Instant start = plan.start();
    Instant end = plan.end();
    if (start != null && end != null && plan.blocks().size() <= 1) {
      Block only =
          plan.blocks().isEmpty()
              ? new Block(
                  null,
                  plan.status(),
                  null,
                  null,
                  plan.instanceCount(),
                  null,
                  null,
                  null,
                  null,
                  null,
                  null)
              : plan.blocks().get(0);
      if (only.start() == null || only.end() == null) {
        return plan.with(
            List.of(
                only.with(
                    only.arn(),
                    requireNonNullElse(only.start(), start),
                    requireNonNullElse(only.end(), end))),
            null);
      }
    }
    return end == null || stored == null ? plan : lengthened(plan, end, stored);
  }

  /** Whether it was made up for a plan that has none. */
  static boolean standsForPlan(Block block) {
    return block.arn() == null && block.instanceType() == null && block.availabilityZone() == null;
  }

  /**
   * AWS may show an extension only as a later end of the plan. One that is pending or failed shows
   * as a block of that status, which is then the last.
   */
  private static Plan lengthened(Plan plan, Instant end, Plan stored) {
    Instant blocksEnd = lastEnd(plan);
    if (blocksEnd == null || !end.isAfter(blocksEnd)) {
      return plan;
    }
    boolean movesNow =
        stored.end() != null && end.isAfter(stored.end()) && blocksEnd.equals(lastEnd(stored));
    if (!movesNow && !blocksEnd.equals(stored.movedFrom())) {
      return plan;
    }
    return plan.with(
        plan.blocks().stream()
            .map(
                block ->
                    blocksEnd.equals(block.end()) && !plan.lost(block) && !block.has("Pending")
                        ? block.with(block.arn(), block.start(), end)
                        : block)
            .toList(),
        blocksEnd);
  }

  private static @Nullable Instant lastEnd(Plan plan) {
    return plan.blocks().stream()
        .flatMap(block -> Stream.ofNullable(block.end()))
        .max(Comparator.naturalOrder())
        .orElse(null);
  }
}
