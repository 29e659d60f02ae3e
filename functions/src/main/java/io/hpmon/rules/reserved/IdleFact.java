package io.hpmon.rules.reserved;

import io.hpmon.Internal;
import io.hpmon.model.Thresholds;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
import io.hpmon.review.Fact;
import java.time.Duration;

/** The idle alert of any kind of reserved capacity. */
@Internal
public interface IdleFact extends Fact {
  Idleness idleness();

  @Override
  default Stake stake() {
    return new Stake(
        Stake.Scale.HALVING, idleness().usage().idle(), idleness().usage().running(), null);
  }

  @Override
  default Duration worseAfter(Thresholds thresholds) {
    return thresholds.idleAfter();
  }

  @Override
  default ConditionFacts conditionFacts() {
    return ConditionFacts.ofUse(idleness().usage().inUse(), idleness().lasted());
  }
}
