package io.hpmon.rules.capacity;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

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
    idleness
        .writeText(addDetails(draft))
        .step(
            "Check that its HyperPodClusters association is Active, since no cluster can use it"
                + " otherwise:",
            SAGEMAKER,
            "describe-resource-associations",
            "--sm-capacity-reservation-arn",
            reservation.arn());
    showUsage(draft, "See which accounts use it, by counts that lag:");
    draft.step(
        idleness.lastDay()
            ? "It ends within 24 hours, too soon to move work onto it."
            : "Put work on it, with an instance group of its instance type in its zone.");
  }
}
