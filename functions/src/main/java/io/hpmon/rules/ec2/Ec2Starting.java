package io.hpmon.rules.ec2;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.Countdown;
import io.hpmon.rules.reserved.StartWarning;
import java.time.Instant;
import java.util.Set;

/** An EC2 reservation is about to start. */
record Ec2Starting(Ec2Reservation reservation, Instant start, StartWarning warning)
    implements Ec2Fact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_STARTING;
  }

  @Override
  public Set<TriageHint> hints() {
    return warning.hints();
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "starts " + Countdown.ahead(draft, start))
        .say(
            "%s become available at %s, and are paid for from that time."
                .formatted(hardware(), draft.when(start)))
        .quote(
            "EC2 has not confirmed the reservation yet. Its state",
            "scheduled".equals(reservation.status()) ? null : reservation.status())
        .detail("stage", warning.stage().label())
        .step("Be ready by then to " + howToUse() + ".");
  }
}
