package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Completes a plan's blocks from its own times, where AWS says less of them than of the plan. */
final class ImpliedBlocks {
  private ImpliedBlocks() {}

  static Plan add(Plan plan, @Nullable Plan stored) {
    Instant start = plan.start();
    Instant end = paidEnd(plan);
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

  /** Once more is known of its extensions. */
  static Plan again(Plan plan) {
    Instant moved = lastEnd(plan);
    List<Block> asGiven =
        plan.blocks().stream()
            .filter(
                block ->
                    plan.blocks().size() > 1
                        || !standsForPlan(block)
                        || !Objects.equals(block.start(), plan.start()))
            .map(
                block ->
                    plan.movedFrom() != null && Objects.equals(block.end(), moved)
                        ? block.with(block.arn(), block.start(), plan.movedFrom())
                        : block)
            .toList();
    boolean implied =
        plan.movedFrom() != null
            || (asGiven.isEmpty()
                && plan.end() != null
                && !plan.blocks().isEmpty()
                && !Purchase.of(plan).extensions().isEmpty());
    return implied ? add(plan.with(asGiven, null), plan) : plan;
  }

  /** The plan's end, less an extension that is known to be pending or failed. */
  private static @Nullable Instant paidEnd(Plan plan) {
    Instant end = plan.end();
    Purchase purchase = plan.purchase();
    if (end == null || purchase == null || purchase.paidUntil(end)) {
      return end;
    }
    return purchase.extensions().stream()
        .filter(one -> !one.paid() && one.end().equals(end))
        .map(Extension::start)
        .max(Comparator.naturalOrder())
        .orElse(end);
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
    Instant named = requireNonNull(plan.end());
    if (blocksEnd == null || !named.isAfter(blocksEnd)) {
      return plan;
    }
    boolean movesNow =
        stored.end() != null && named.isAfter(stored.end()) && blocksEnd.equals(lastEnd(stored));
    if (!movesNow && !blocksEnd.equals(stored.movedFrom())) {
      return plan;
    }
    return plan.with(
        plan.blocks().stream()
            .map(
                block ->
                    blocksEnd.equals(block.end())
                            && end.isAfter(blocksEnd)
                            && !plan.lost(block)
                            && !block.has("Pending")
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
