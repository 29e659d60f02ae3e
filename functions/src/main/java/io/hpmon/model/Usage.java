package io.hpmon.model;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.reserved.ReservedBlock;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How much of a plan's running capacity is in use.
 *
 * @param idleCostPerHour the plan's rate at present, times the idle instances
 */
public record Usage(int running, int inUse, @Nullable BigDecimal idleCostPerHour) {

  /** Empty when nothing runs, or AWS does not say how much is in use. */
  public static Optional<Usage> of(Plan plan, Instant now) {
    return plan.usage(now);
  }

  public int idle() {
    return running - inUse;
  }

  /** What all idle instances but the spares cost an hour, in words, for each currency. */
  @Internal
  public static List<String> idleSpend(List<ScopeState> states, Instant now) {
    var totals = new TreeMap<String, BigDecimal>();
    for (Reserved reserved : ReservedBlock.owners(states).keySet()) {
      BigDecimal cost =
          reserved
              .usage(now)
              .flatMap(
                  usage ->
                      reserved.terms().hourlyCost(usage.idle() - reserved.spareInstances(now), now))
              .orElse(BigDecimal.ZERO);
      if (cost.signum() > 0) {
        totals.merge(requireNonNullElse(reserved.terms().currency(), ""), cost, BigDecimal::add);
      }
    }
    return totals.entrySet().stream()
        .map(total -> Words.money(total.getValue(), total.getKey()))
        .toList();
  }
}
