package io.hpmon.rules.ec2;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;

/**
 * An EC2 reservation has ended or was cancelled, since an earlier poll saw it.
 *
 * @param readNow false if it could not be read, so that its end is the stored one
 * @param neverRan it never became active
 */
record Ec2Expired(Ec2Reservation reservation, boolean readNow, boolean neverRan)
    implements Ec2Fact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_EXPIRED;
  }

  @Override
  public void writeText(Draft draft) {
    if (!readNow) {
      describe(
          begin(draft, "has reached its last known end").say(UNREAD_AT_THE_END),
          "See whether the reservation is still active:");
      return;
    }
    boolean cancelled = reservation.state() == Ec2State.CANCELLED;
    String title =
        cancelled
            ? "was cancelled"
            : reservation.hasTimeLeft(draft.now()) ? "is gone before its end" : "has ended";
    begin(draft, title).say(hardware() + " are no longer reserved.");
    if (neverRan) {
      draft.say("It never became active.");
    } else if (reservation.terminatesInstances()) {
      draft
          .say("AWS terminates any instance that ran on it.")
          .step("If any work was stopped, resume it on other capacity from its last checkpoint.");
    } else {
      draft.say("Running instances keep running, but the capacity is no longer guaranteed.");
    }
    draft.step(
        "Change any launch template or node group that uses the reservation's id, because launches"
            + " with that id now fail.");
    if (cancelled) {
      forOwner(draft, "look for CancelCapacityReservation in CloudTrail, if nobody expected this.");
    }
  }
}
