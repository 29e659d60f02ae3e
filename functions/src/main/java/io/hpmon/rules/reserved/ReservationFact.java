package io.hpmon.rules.reserved;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Block;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.reserved.SingleReservation;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fact about a reservation with one block, whose alerts are {@code capacity.*}. */
@Internal
public interface ReservationFact extends Fact {
  String UNREAD_AT_THE_END =
      "The reservation cannot be read now, so the monitor does not know whether it was extended.";

  SingleReservation reservation();

  @Override
  default AlertSubject subject() {
    return AlertSubject.of(reservation());
  }

  @Override
  default @Nullable String sharedAs() {
    return type() + " " + reservation().arn() + " " + reservation().end();
  }

  @Override
  default Audience audience() {
    return Audience.NONE.withAccelerators(Stream.of(reservation().block().accelerator()));
  }

  /** Adds the details that all these alerts have. */
  default Draft addDetails(Draft draft) {
    Block block = reservation().block();
    return draft
        .detail("source", reservation().source())
        .detail("reservationId", reservation().name())
        .detail("instanceType", block.instanceType())
        .detail("instanceCount", block.instanceCount())
        .detail("endTime", block.end())
        .detail("accelerator", block.accelerator().details(block.instances()));
  }

  /** Adds the details, and a title that begins as in "Capacity Block cr-1 of 64 H100 GPUs". */
  default Draft begin(Draft draft, String title) {
    return addDetails(draft)
        .title(
            Words.named(reservation()) + " of " + Words.chips(reservation().block()) + " " + title);
  }
}
