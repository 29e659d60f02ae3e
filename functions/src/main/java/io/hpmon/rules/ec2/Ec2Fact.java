package io.hpmon.rules.ec2;

import static io.hpmon.model.read.AwsService.EC2;

import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;
import io.hpmon.rules.reserved.ReservationFact;
import java.time.Instant;
import java.util.Optional;

/** A fact about one EC2 reservation. */
interface Ec2Fact extends ReservationFact {
  @Override
  Ec2Reservation reservation();

  @Override
  default Draft addDetails(Draft draft) {
    Ec2Reservation reservation = reservation();
    return ReservationFact.super
        .addDetails(draft)
        .detail(Detail.STATUS, reservation.status())
        .detail("availabilityZone", reservation.form().zone())
        .detail("startTime", reservation.start())
        .detail(Detail.RECLAIM_TIME, blockReclaimTime().orElse(null));
  }

  /** When AWS starts to terminate the instances. Empty for an ordinary reservation. */
  default Optional<Instant> blockReclaimTime() {
    Ec2Reservation reservation = reservation();
    return reservation
        .lastEnd()
        .filter(end -> reservation.terminatesInstances())
        .map(end -> reservation.reclaimTime(reservation.block(), end));
  }

  default String reclaimSentence(Draft draft) {
    return blockReclaimTime()
        .map(time -> " AWS starts terminating the instances at " + draft.when(time) + ".")
        .orElse("");
  }

  default String hardware() {
    String zone = reservation().form().zone();
    return Words.hardware(reservation().block()) + (zone == null ? "" : " in " + zone);
  }

  /** Adds a step for the account that owns the reservation. {@code advice} begins with a verb. */
  default Draft forOwner(Draft draft, String advice) {
    String owner = Scope.ofArn(reservation().arn()).orElse(draft.scope()).account();
    return draft.step(
        owner.equals(draft.scope().account())
            ? Words.capitalized(advice)
            : "Ask its owner, account " + owner + ", to " + advice);
  }

  default Draft describe(Draft draft, String advice) {
    return draft.step(
        advice,
        EC2,
        "describe-capacity-reservations",
        "--capacity-reservation-ids",
        reservation().name());
  }

  default Draft searchExtensions(Draft draft, String advice) {
    return draft.step(
        advice,
        EC2,
        "describe-capacity-block-extension-offerings",
        "--capacity-reservation-id",
        reservation().name(),
        "--capacity-block-extension-duration-hours",
        "24");
  }

  /** A Capacity Block takes only the instances that name it. */
  default String howToUse() {
    return reservation().form().capacityBlock()
        ? "launch instances with the reservation's id and the market type capacity-block"
        : "launch instances of the same type in the same zone";
  }
}
