package io.hpmon.model;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How much of a plan's running capacity is in use.
 *
 * @param idleCostPerHour the plan's rate at present, times the idle instances
 */
public record Usage(int running, int inUse, @Nullable BigDecimal idleCostPerHour) {
  /** Empty when nothing runs, or AWS does not say how much is in use. */
  public static Optional<Usage> of(Plan plan, Instant now) {
    int running = plan.runningBlocks(now).stream().mapToInt(Block::instances).sum();
    Integer reported = plan.instancesInUse();
    if (running == 0 || reported == null) {
      return Optional.empty();
    }
    int inUse = Math.min(reported, running);
    return Optional.of(
        new Usage(
            running,
            inUse,
            Terms.of(plan)
                .rateAt(now)
                .map(rate -> rate.priceOf((running - inUse) * 3600L, 2))
                .orElse(null)));
  }

  public int idle() {
    return running - inUse;
  }
}
