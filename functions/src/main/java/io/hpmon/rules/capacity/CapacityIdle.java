package io.hpmon.rules.capacity;

import io.hpmon.model.AlertType;
import io.hpmon.model.Thresholds;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.Idleness;
import java.time.Duration;
import java.util.Set;

/** Too few of its instances have been in use, for too long. */
record CapacityIdle(CapacityReservation reservation, Idleness idleness) implements CapacityFact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_IDLE;
  }

  @Override
  public Set<TriageHint> hints() {
    return idleness.hints();
  }

  @Override
  public Stake stake() {
    return idleness.stake();
  }

  @Override
  public Duration worseAfter(Thresholds thresholds) {
    return thresholds.idleAfter();
  }

  @Override
  public ConditionFacts conditionFacts() {
    return idleness.conditionFacts();
  }

  @Override
  public void writeText(Draft draft) {
    showUsage(
        idleness.writeText(identify(draft)), "See which accounts use it, by counts that lag:");
    draft.step(
        idleness.lastDay()
            ? "It ends within 24 hours, too soon to move work onto it."
            : "Put work on it, with an instance group of its instance type in its zone.");
  }
}
