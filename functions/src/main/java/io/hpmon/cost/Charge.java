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
 * @param unavailable the idle time that a group wanted and did not get
 * @param spare the idle time of spares
 * @param estimated the time whose use or price is an estimate
 */
@Internal
public record Charge(
    long reserved,
    long used,
    long idle,
    long unavailable,
    long spare,
    long estimated,
    BigDecimal usedCost,
    BigDecimal idleCost,
    BigDecimal unknownCost) {
  private static final BigDecimal NO_MONEY = new BigDecimal("0.00");
  public static final Charge NONE = new Charge(0, 0, 0, 0, 0, 0, NO_MONEY, NO_MONEY, NO_MONEY);

  /** Each part is a difference of rounded running totals, so that the parts add up to the whole. */
  static Charge of(
      long reserved,
      UsageTally seen,
      long unavailable,
      long estimated,
      @Nullable BigDecimal price) {
    // A block may have been shortened since it was counted.
    long used = Math.min(reserved, seen.used());
    long idle = Math.min(reserved - used, seen.idle());
    long spare = Math.min(idle, seen.spareSeconds());
    BigDecimal cost = requireNonNullElse(price, NO_MONEY);
    BigDecimal idleCost = share(cost, idle, reserved);
    BigDecimal knownCost = share(cost, idle + used, reserved);
    BigDecimal usedCost = knownCost.subtract(idleCost);
    BigDecimal unknownCost = cost.subtract(knownCost);
    return new Charge(
        reserved,
        used,
        idle,
        Math.min(idle - spare, unavailable),
        spare,
        Math.min(reserved, estimated),
        usedCost,
        idleCost,
        unknownCost);
  }

  public Charge plus(Charge other) {
    return new Charge(
        reserved + other.reserved,
        used + other.used,
        idle + other.idle,
        unavailable + other.unavailable,
        spare + other.spare,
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

  /** The idle time that could have been put to use. */
  public long unwanted() {
    return idle - unavailable - spare;
  }

  public BigDecimal unwantedCost() {
    return idle == 0 ? NO_MONEY : share(idleCost, unwanted(), idle);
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

  public BigDecimal unavailableHours() {
    return hours(used + spare + unavailable).subtract(hours(used + spare));
  }

  public BigDecimal spareHours() {
    return hours(used + spare).subtract(hours(used));
  }

  public BigDecimal unknownHours() {
    return hours(reserved).subtract(hours(known()));
  }

  public BigDecimal estimatedHours() {
    return hours(estimated);
  }

  static BigDecimal hours(long seconds) {
    return BigDecimal.valueOf(seconds).divide(BigDecimal.valueOf(3600), 4, RoundingMode.HALF_UP);
  }

  static BigDecimal share(BigDecimal cost, long part, long whole) {
    return cost.multiply(BigDecimal.valueOf(part))
        .divide(BigDecimal.valueOf(whole), 2, RoundingMode.HALF_UP);
  }
}
