package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Words;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.reserved.SingleReservation;
import io.hpmon.review.Ending;
import io.hpmon.review.Review;
import java.time.Instant;

/** How the countdown or the idleness of a reservation with one block has ended. */
@Internal
public final class ReservationEndings {
  private ReservationEndings() {}

  public static Ending of(Review review, SingleReservation reservation, OpenCondition open) {
    boolean idle = open.finding().type() == AlertType.CAPACITY_IDLE;
    // What an earlier release opened has no source among its details.
    return ending(review, reservation, open, idle)
        .and(draft -> draft.detail("source", reservation.source()))
        .and(
            draft -> {
              if (idle) {
                Idleness.sayCost(review, reservation, draft);
              } else {
                ExtensionOffers.removeDetails(draft);
              }
            });
  }

  private static Ending ending(
      Review review, SingleReservation reservation, OpenCondition open, boolean idle) {
    if (reservation.block().over(review.now())) {
      return Ending.of(
          ConditionOutcome.EXPIRED,
          reservation,
          idle ? "has ended with instances still idle" : "has ended");
    } else if (review.gone()) {
      return Ending.gone(reservation);
    } else if (!idle) {
      return endMoved(reservation);
    }
    return requireNonNullElse(reservation.instancesInUse(), 0)
            > requireNonNullElse(open.basis().inUse(), 0)
        ? Ending.of(ConditionOutcome.RECOVERED, reservation, "is in use again")
        : Ending.of(
            ConditionOutcome.SUPERSEDED,
            reservation,
            "is not used more than before, but no longer counts as idle");
  }

  private static Ending endMoved(SingleReservation reservation) {
    Instant end = reservation.end();
    Instant reclaim = end == null ? null : reservation.reclaimTime(reservation.block(), end);
    return Ending.of(
            ConditionOutcome.EXTENDED,
            reservation,
            end == null ? "no longer has an end" : "now runs until " + Words.utc(end))
        .and(
            draft ->
                draft
                    .detail("endTime", end)
                    .detail("extendBy", null)
                    .replaceDetail(Detail.RECLAIM_TIME, reclaim));
  }
}
