package io.hpmon.rules.capacity;

import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import io.hpmon.rules.reserved.Countdown;
import io.hpmon.rules.reserved.ReservationCountdown;

/** A warning is due in the countdown to a Capacity Reservation's end. */
record CapacityExpiring(CapacityReservation reservation, Countdown countdown, boolean readNow)
    implements CapacityFact, ReservationCountdown {
  @Override
  public void writeText(Draft draft) {
    begin(draft, "ends " + Countdown.ahead(draft, end()))
        .say(
            "The reservation of "
                + Words.hardware(reservation.block())
                + " ends at "
                + draft.when(end())
                + ". AWS does not say what happens to running instances then, or whether it stops"
                + " them earlier.")
        .detail("stage", countdown.stage().label());
    sayUse(draft, "Instances in use (the count may be out of date)");
    if (drained()) {
      draft.step("To let the reservation expire, do nothing.");
    } else {
      showUsage(draft, "See which accounts use the reservation:");
      draft.step(
          "Make sure that their jobs write a checkpoint, or move to other capacity, well before "
              + draft.when(end())
              + ".");
    }
  }
}
