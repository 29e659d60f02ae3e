package io.hpmon.rules.ec2;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;

/** An EC2 reservation is delayed, or is not active although its start has passed. */
record Ec2Late(Ec2Reservation reservation) implements Ec2Fact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_LATE;
  }

  @Override
  public void writeText(Draft draft) {
    boolean delayed = reservation.state() == Ec2State.DELAYED;
    String due = reservation.start() == null ? "" : " from " + draft.when(reservation.start());
    begin(draft, delayed ? "is delayed" : "is not active after its start time")
        .say(
            hardware()
                + " are reserved"
                + due
                + ", but "
                + (delayed
                    ? "EC2 says that it cannot deliver them on time."
                    : "the reservation's state is "
                        + reservation.status()
                        + ", so nothing can be launched on it."));
    if (reservation.prepaid()) {
      draft.say("The end time does not change, so you lose prepaid time.");
    }
    describe(draft, "See whether its state has changed:");
    forOwner(
        draft,
        ("payment-pending".equals(reservation.status())
                ? "check the payment under Billing, and then "
                : "")
            + "open a case with AWS Support and give the reservation's id.");
  }
}
