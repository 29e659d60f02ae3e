package io.hpmon.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How much of a plan's running capacity is in use.
 *
 * @param idleCostPerHour the fee spread over all instance-hours, times the idle instances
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
    return Optional.of(new Usage(running, inUse, cost(plan, running - inUse)));
  }

  public int idle() {
    return running - inUse;
  }

  private static @Nullable BigDecimal cost(Plan plan, int instances) {
    double instanceHours =
        plan.validBlocks().stream().mapToDouble(block -> block.instances() * block.hours()).sum();
    String fee = plan.upfrontFee();
    if (fee == null || !fee.strip().matches("\\d{1,18}(\\.\\d{1,18})?") || instanceHours <= 0) {
      return null;
    }
    return new BigDecimal(fee.strip())
        .multiply(BigDecimal.valueOf(instances))
        .divide(BigDecimal.valueOf(instanceHours), 2, RoundingMode.HALF_UP);
  }
}
