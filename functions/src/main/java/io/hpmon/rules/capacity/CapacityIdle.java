package io.hpmon.rules.capacity;

import io.hpmon.model.AlertType;
import io.hpmon.model.Basis;
import io.hpmon.model.Stake;
import io.hpmon.model.Thresholds;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Trait;
import io.hpmon.rules.reserved.Idleness;
import java.time.Duration;
import java.util.Set;

/** Too few of its instances have been in use, for too long. */
record CapacityIdle(Reservation reservation, Idleness idleness) implements CapacityFact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_IDLE;
  }

  @Override
  public Set<Trait> traits() {
    return idleness.traits();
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
  public Basis basis() {
    return idleness.basis();
  }

  @Override
  public void word(Draft draft) {
    showUsage(idleness.word(identify(draft)), "See which accounts use it, by counts that lag:");
    draft.step(
        idleness.lastDay()
            ? "It ends within 24 hours, too soon to move work onto it."
            : "Put work on it, with an instance group of its instance type in its zone.");
  }
}
