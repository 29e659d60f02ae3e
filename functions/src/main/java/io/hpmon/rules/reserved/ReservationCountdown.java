package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Severity;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;

/** A warning that is due in the countdown to the end of a reservation with one block. */
@Internal
public interface ReservationCountdown extends ReservationFact {
  Countdown countdown();

  /**
   * False if the reservation could not be read, so that its end and its use are the stored ones.
   */
  boolean readNow();

  @Override
  default AlertType type() {
    return AlertType.CAPACITY_EXPIRING;
  }

  @Override
  default Severity severity() {
    return countdown().severity();
  }

  @Override
  default String fingerprint() {
    return countdown().progress().text();
  }

  @Override
  default ConditionFacts conditionFacts() {
    return countdown().conditionFacts(reservation(), reclaimTime(), drained());
  }

  @Override
  default Set<TriageHint> hints() {
    return drained()
        ? Set.of(TriageHint.DRAINED)
        : readNow() && reservation().instancesInUse() != null
            ? Set.of(TriageHint.AT_STAKE)
            : Set.of();
  }

  @Override
  default void writeTextForThisAlert(Draft draft) {
    Countdown.offerSilence(draft, type(), reservation());
  }

  default Instant end() {
    return requireNonNull(reservation().end());
  }

  default Instant reclaimTime() {
    return reservation().reclaimTime(reservation().block(), end());
  }

  default boolean drained() {
    return readNow()
        && Objects.equals(reservation().instancesInUse(), 0)
        && countdown().recentPeak() == 0;
  }

  /** Says how much is at stake. {@code inUseLead} comes before the count in use. */
  default void sayUse(Draft draft, String inUseLead) {
    Integer inUse = reservation().instancesInUse();
    if (!readNow()) {
      draft.say("The reservation cannot be read now: this is its last known end.");
    } else if (inUse != null) {
      draft.say(
          drained()
              ? "No work is affected: none of the instances is in use."
              : inUseLead + ": " + inUse + ".");
      if (countdown().recentPeak() > inUse) {
        draft.say("Up to " + countdown().recentPeak() + " were in use in the last 24 hours.");
      }
    }
  }
}
