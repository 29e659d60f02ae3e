package io.hpmon.rules.capacity;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.IdleFact;
import io.hpmon.rules.reserved.Idleness;
import java.util.Set;

/** Too few of a Capacity Reservation's instances have been in use, for too long. */
record CapacityIdle(CapacityReservation reservation, Idleness idleness)
    implements CapacityFact, IdleFact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_IDLE;
  }

  @Override
  public Set<TriageHint> hints() {
    return idleness.hints();
  }

  @Override
  public void writeText(Draft draft) {
    showUsage(
        idleness.writeText(addDetails(draft)), "See which accounts use it, by counts that lag:");
    draft.step(
        idleness.lastDay()
            ? "It ends within 24 hours, too soon to move work onto it."
            : "Put work on it, with an instance group of its instance type in its zone.");
  }
}
