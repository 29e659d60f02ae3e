package io.hpmon.rules.ec2;

import io.hpmon.model.AlertType;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.review.Ending;
import io.hpmon.review.Review;
import io.hpmon.rules.reserved.ExtensionOffers;
import io.hpmon.rules.reserved.ReservationEndings;

/** How a condition of an EC2 reservation has ended. */
record Ec2Endings(Review review, Ec2Reservation reservation) {
  Ending of(OpenCondition open) {
    if (reservation.state() == Ec2State.FAILED) {
      return early(ConditionOutcome.SUPERSEDED, "has failed");
    } else if (reservation.state() == Ec2State.CANCELLED) {
      return early(ConditionOutcome.GONE, "was cancelled");
    } else if (open.finding().type() == AlertType.CAPACITY_LATE) {
      return ofLate();
    }
    boolean postponed =
        !review.gone()
            && reservation.hasTimeLeft(review.now())
            && reservation.runningBlocks(review.now()).isEmpty();
    return postponed
        ? early(ConditionOutcome.SUPERSEDED, "has a later start now")
        : ReservationEndings.of(review, reservation, open);
  }

  private Ending ofLate() {
    if (!reservation.hasTimeLeft(review.now())) {
      return Ending.of(ConditionOutcome.EXPIRED, reservation, "expired without becoming active");
    } else if (review.gone()) {
      return Ending.gone(reservation);
    }
    return reservation.state() == Ec2State.ACTIVE
        ? Ending.of(ConditionOutcome.RECOVERED, reservation, "is active")
        : Ending.of(
            ConditionOutcome.SUPERSEDED, reservation, "is not active yet, but no longer late");
  }

  private Ending early(ConditionOutcome outcome, String title) {
    return Ending.of(outcome, reservation, title).and(ExtensionOffers::removeDetails);
  }
}
