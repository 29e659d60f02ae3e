package io.hpmon.rules.capacity;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.AlertType;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;

/** A Capacity Reservation has ended since an earlier poll saw it. */
record CapacityExpired(CapacityReservation reservation) implements CapacityFact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_EXPIRED;
  }

  @Override
  public void writeText(Draft draft) {
    addDetails(draft)
        .title(reservation.named() + " of " + Words.chips(reservation.block()) + " has ended")
        .say(Words.hardware(reservation.block()) + " are no longer reserved.")
        .step(
            "Check any cluster that used them: its nodes may be gone, or may now be billed"
                + " otherwise.",
            SAGEMAKER,
            "list-clusters");
  }
}
