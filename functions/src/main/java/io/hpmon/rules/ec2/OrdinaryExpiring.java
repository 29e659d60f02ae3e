package io.hpmon.rules.ec2;

import static io.hpmon.model.read.AwsService.EC2;

import io.hpmon.model.Severity;
import io.hpmon.review.Draft;
import io.hpmon.rules.reserved.Countdown;
import io.hpmon.rules.reserved.ReservationCountdown;
import java.time.Duration;

/** A warning is due in the countdown to the end of an On-Demand Capacity Reservation. */
record OrdinaryExpiring(Ec2Reservation reservation, Countdown countdown, boolean readNow)
    implements Ec2Fact, ReservationCountdown {
  /** Its instances survive its end, so it wakes nobody. */
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "ends " + Countdown.ahead(draft, end()))
        .say(
            "The reservation of "
                + hardware()
                + " ends at "
                + draft.when(end())
                + ". Running instances keep running, but the capacity is then no longer guaranteed."
                + " An instance that is stopped or replaced may not start again.")
        .detail("stage", countdown.stage().label());
    sayUse(draft, "Instances in use");
    draft.step("To let the reservation expire, do nothing.");
    if (draft.scope().owns(reservation.arn())) {
      draft.step(
          "To keep the guarantee, set a later end. The instances are billed whether they are used"
              + " or not. This command adds a week:",
          EC2,
          "modify-capacity-reservation",
          "--capacity-reservation-id",
          reservation.name(),
          "--end-date-type",
          "limited",
          "--end-date",
          end().plus(Duration.ofDays(7)).toString());
    } else {
      forOwner(draft, "set a later end if the guarantee is still needed.");
    }
  }
}
