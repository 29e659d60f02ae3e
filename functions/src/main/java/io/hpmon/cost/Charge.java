package io.hpmon.cost;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Fields;
import io.hpmon.model.money.UsageTally;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The hours and the cost of some reserved time. Times are in instance-seconds. Costs are zero if
 * the fee is not a number.
 *
 * @param estimated the time whose use or price is an estimate
 */
@Internal
public record Charge(
    long reserved,
    long used,
    long idle,
    long estimated,
    BigDecimal usedCost,
    BigDecimal idleCost,
    BigDecimal unknownCost) {
  private static final BigDecimal NO_MONEY = new BigDecimal("0.00");
  public static final Charge NONE = new Charge(0, 0, 0, 0, NO_MONEY, NO_MONEY, NO_MONEY);

  /** Each part is a difference of rounded running totals, so that the parts add up to the whole. */
  static Charge of(long reserved, UsageTally seen, long estimated, @Nullable BigDecimal price) {
    // A block may have been shortened since it was counted.
    long used = Math.min(reserved, seen.used());
    long idle = Math.min(reserved - used, seen.idle());
    BigDecimal cost = requireNonNullElse(price, NO_MONEY);
    BigDecimal idleCost = share(cost, idle, reserved);
    BigDecimal knownCost = share(cost, idle + used, reserved);
    BigDecimal usedCost = knownCost.subtract(idleCost);
    BigDecimal unknownCost = cost.subtract(knownCost);
    return new Charge(
        reserved, used, idle, Math.min(reserved, estimated), usedCost, idleCost, unknownCost);
  }

  public Charge plus(Charge other) {
    return new Charge(
        reserved + other.reserved,
        used + other.used,
        idle + other.idle,
        estimated + other.estimated,
        usedCost.add(other.usedCost),
        idleCost.add(other.idleCost),
        unknownCost.add(other.unknownCost));
  }

  public long known() {
    return used + idle;
  }

  public long unknown() {
    return reserved - known();
  }

  public BigDecimal cost() {
    return usedCost.add(idleCost).add(unknownCost);
  }

  /** The used share of the known time, rounded down to one decimal, so 100 means fully used. */
  public Optional<Number> usedPercent() {
    return known() == 0
        ? Optional.empty()
        : Optional.of(Fields.number((double) Math.floorDiv(used * 1000, known()) / 10));
  }

  public BigDecimal reservedHours() {
    return hours(reserved);
  }

  public BigDecimal usedHours() {
    return hours(used);
  }

  public BigDecimal idleHours() {
    return hours(known()).subtract(hours(used));
  }

  public BigDecimal unknownHours() {
    return hours(reserved).subtract(hours(known()));
  }

  public BigDecimal estimatedHours() {
    return hours(estimated);
  }

  private static BigDecimal hours(long seconds) {
    return BigDecimal.valueOf(seconds).divide(BigDecimal.valueOf(3600), 4, RoundingMode.HALF_UP);
  }

  private static BigDecimal share(BigDecimal cost, long part, long whole) {
    return cost.multiply(BigDecimal.valueOf(part))
        .divide(BigDecimal.valueOf(whole), 2, RoundingMode.HALF_UP);
  }
}
