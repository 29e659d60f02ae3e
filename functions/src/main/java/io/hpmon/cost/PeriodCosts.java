package io.hpmon.cost;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.List;

/** The plans that had reserved time in a period, with their charges. */
@Internal
public record PeriodCosts(Instant from, Instant to, List<Ledger.Line> lines) {
  public static final PeriodCosts NONE = new PeriodCosts(Instant.EPOCH, Instant.EPOCH, List.of());

  public static PeriodCosts of(Ledger ledger, Instant from, Instant to) {
    return new PeriodCosts(from, to, ledger.lines(from, to));
  }

  public CostSplit by(CostSplit.By by) {
    return new CostSplit(this, by);
  }
}
