package io.hpmon.rules.ec2;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.IdleFact;
import io.hpmon.rules.reserved.Idleness;
import java.util.Set;

/** Too few of an EC2 reservation's instances have been in use, for too long. */
record Ec2Idle(Ec2Reservation reservation, Idleness idleness) implements Ec2Fact, IdleFact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_IDLE;
  }

  @Override
  public Set<TriageHint> hints() {
    return idleness.hints();
  }

  /** Only the owner sees the tag with the fee. */
  @Override
  public boolean isBestToldByOwner() {
    return reservation.prepaid();
  }

  @Override
  public void writeText(Draft draft) {
    idleness.writeText(addDetails(draft));
    draft.step(
        idleness.lastDay()
            ? "The reservation ends within 24 hours, which is too soon to move work onto it."
            : "To use the reservation, " + howToUse() + ".");
    if (!reservation.prepaid()) {
      draft.say("EC2 bills each unused instance at the On-Demand rate.");
      forOwner(
          draft,
          "make the reservation smaller with modify-capacity-reservation, or cancel it, if it is"
              + " not needed. You may not get the capacity back.");
    }
  }
}
