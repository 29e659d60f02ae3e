package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills in a plan's blocks from the plan's own start and end. AWS may list no blocks, leave out a
 * block's times, or show an extension only on the plan.
 */
final class ImpliedBlocks {
  private ImpliedBlocks() {}

  static Plan add(Plan plan, @Nullable Plan stored) {
    Instant start = plan.start();
    Instant end = paidEnd(plan);
    if (start != null && end != null && plan.blocks().size() <= 1) {
      Block only = plan.blocks().isEmpty() ? placeholder(plan) : plan.blocks().get(0);
      if (only.start() == null || only.end() == null) {
        Instant blockStart = requireNonNullElse(only.start(), start);
        Instant blockEnd = requireNonNullElse(only.end(), end);
        return plan.with(List.of(only.with(only.arn(), blockStart, blockEnd)), null);
      }
    }
    return end == null || stored == null ? plan : lengthened(plan, end, stored);
  }

  /** Undoes {@link #add} and applies it again, after the plan's extension history was read. */
  static Plan recompute(Plan plan) {
    Instant lastEnd = lastEnd(plan);
    var asGiven = new ArrayList<Block>();
    for (Block block : plan.blocks()) {
      boolean madeUp =
          plan.blocks().size() == 1
              && isPlaceholder(block)
              && Objects.equals(block.start(), plan.start());
      boolean lengthened = plan.movedFrom() != null && Objects.equals(block.end(), lastEnd);
      if (!madeUp) {
        asGiven.add(lengthened ? block.with(block.arn(), block.start(), plan.movedFrom()) : block);
      }
    }
    boolean implied =
        plan.movedFrom() != null
            || (asGiven.isEmpty()
                && plan.end() != null
                && !plan.blocks().isEmpty()
                && !Purchase.of(plan).extensions().isEmpty());
    return implied ? add(plan.with(List.copyOf(asGiven), null), plan) : plan;
  }

  /** The plan's end, not counting an extension that is known to be pending or failed. */
  private static @Nullable Instant paidEnd(Plan plan) {
    Instant end = plan.end();
    Purchase purchase = plan.purchase();
    if (end == null || purchase == null || purchase.paidUntil(end)) {
      return end;
    }
    return purchase.extensions().stream()
        .filter(extension -> !extension.paid() && extension.end().equals(end))
        .map(Extension::start)
        .max(Comparator.naturalOrder())
        .orElse(end);
  }

  /** The block that is made up for a plan for which AWS lists none. */
  private static Block placeholder(Plan plan) {
    return new Block(
        null, plan.status(), null, null, plan.instanceCount(), null, null, null, null, null, null);
  }

  static boolean isPlaceholder(Block block) {
    return block.arn() == null && block.instanceType() == null && block.availabilityZone() == null;
  }

  /**
   * AWS may show an extension only as a later end of the plan, so this moves the last block's end
   * with it. A pending or failed extension that AWS shows as a block is the last block, and is not
   * moved.
   */
  private static Plan lengthened(Plan plan, Instant end, Plan stored) {
    Instant blocksEnd = lastEnd(plan);
    Instant planEnd = requireNonNull(plan.end());
    if (blocksEnd == null || !planEnd.isAfter(blocksEnd)) {
      return plan;
    }
    boolean movesNow =
        stored.end() != null && planEnd.isAfter(stored.end()) && blocksEnd.equals(lastEnd(stored));
    if (!movesNow && !blocksEnd.equals(stored.movedFrom())) {
      return plan;
    }
    var blocks = new ArrayList<Block>();
    for (Block block : plan.blocks()) {
      boolean last = blocksEnd.equals(block.end());
      boolean moves = last && end.isAfter(blocksEnd) && !plan.lost(block) && !block.has("Pending");
      blocks.add(moves ? block.with(block.arn(), block.start(), end) : block);
    }
    return plan.with(List.copyOf(blocks), blocksEnd);
  }

  private static @Nullable Instant lastEnd(Plan plan) {
    return plan.blocks().stream()
        .flatMap(block -> Stream.ofNullable(block.end()))
        .max(Comparator.naturalOrder())
        .orElse(null);
  }
}
