package io.hpmon.cost;

import io.hpmon.Internal;
import java.math.BigDecimal;

/** Instance-seconds, and what they cost. */
@Internal
public record Amount(long seconds, BigDecimal cost) {
  public BigDecimal hours() {
    return Charge.hours(seconds);
  }

  Amount plus(Amount other) {
    return new Amount(seconds + other.seconds, cost.add(other.cost));
  }

  Amount minus(Amount other) {
    return new Amount(seconds - other.seconds, cost.subtract(other.cost));
  }
}
