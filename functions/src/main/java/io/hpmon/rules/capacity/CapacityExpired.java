package io.hpmon.rules.capacity;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.AlertType;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;

/**
 * A Capacity Reservation has ended since an earlier poll saw it. {@code readNow} is false if its
 * end is the stored one.
 */
record CapacityExpired(CapacityReservation reservation, boolean readNow) implements CapacityFact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_EXPIRED;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, readNow ? "has ended" : "has reached its last known end")
        .say(
            readNow
                ? Words.hardware(reservation.block()) + " are no longer reserved."
                : UNREAD_AT_THE_END)
        .step(
            "Check each cluster that used these instances. Its nodes may be gone, or may now be"
                + " billed in another way.",
            SAGEMAKER,
            "list-clusters");
  }
}
