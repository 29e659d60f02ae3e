package io.hpmon.rules.capacity;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.Audience;
import io.hpmon.model.Block;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fact about one Capacity Reservation. */
interface CapacityFact extends Fact {
  CapacityReservation reservation();

  @Override
  default AlertSubject subject() {
    return AlertSubject.of(reservation());
  }

  @Override
  default @Nullable String sharedAs() {
    return type() + " " + reservation().arn() + " " + reservation().end();
  }

  /** Adds the details that all its alerts have. */
  default Draft addDetails(Draft draft) {
    CapacityReservation reservation = reservation();
    Block block = reservation.block();
    return draft
        .detail("reservationId", reservation.name())
        .detail("instanceType", reservation.instanceType())
        .detail("instanceCount", reservation.instanceCount())
        .detail("endTime", reservation.end())
        .detail("accelerator", block.accelerator().details(block.instances()));
  }

  default void showUsage(Draft draft, String advice) {
    draft.step(
        advice,
        SAGEMAKER,
        "get-capacity-reservation-usage",
        "--sm-capacity-reservation-arn",
        reservation().arn());
  }

  @Override
  default Audience audience() {
    return Audience.NONE.withAccelerators(Stream.of(reservation().block().accelerator()));
  }
}
