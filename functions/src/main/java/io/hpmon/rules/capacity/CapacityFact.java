package io.hpmon.rules.capacity;

import io.hpmon.model.Block;
import io.hpmon.model.Reservation;
import io.hpmon.model.Subject;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Fact;
import org.jspecify.annotations.Nullable;

/** A fact about one Capacity Reservation. */
interface CapacityFact extends Fact {
  Reservation reservation();

  @Override
  default Subject subject() {
    return Subject.of(reservation());
  }

  @Override
  default @Nullable String sharedAs() {
    return type() + " " + reservation().arn() + " " + reservation().end();
  }

  /** Adds the details that all its alerts have. */
  default Draft identify(Draft draft) {
    Reservation one = reservation();
    Block block = one.block();
    return draft
        .accelerator(block.accelerator())
        .detail("reservationId", one.name())
        .detail("instanceType", one.instanceType())
        .detail("instanceCount", one.instanceCount())
        .detail("endTime", one.end())
        .detail("accelerator", block.accelerator().details(block.instances()));
  }

  default String named() {
    return reservation().asPlan().named();
  }

  default void showUsage(Draft draft, String advice) {
    draft.step(
        advice,
        "get-capacity-reservation-usage",
        "--sm-capacity-reservation-arn",
        reservation().arn());
  }
}
