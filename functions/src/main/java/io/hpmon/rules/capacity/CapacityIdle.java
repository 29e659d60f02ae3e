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
            "Check that the reservation's HyperPodClusters association is Active. If it is not, no"
                + " cluster can use the reservation:",
            SAGEMAKER,
            "describe-resource-associations",
            "--sm-capacity-reservation-arn",
            reservation.arn());
    showUsage(draft, "See which accounts use the reservation (the counts may be out of date):");
    draft.step(
        idleness.lastDay()
            ? "The reservation ends within 24 hours, which is too soon to move work onto it."
            : "To use the reservation, add an instance group with the same instance type in the"
                + " same zone.");
  }
}
