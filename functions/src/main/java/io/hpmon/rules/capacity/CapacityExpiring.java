package io.hpmon.rules.capacity;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.Countdown;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;

/**
 * A warning is due in the countdown to a Capacity Reservation's end. {@code readNow} is false if
 * the reservation could not be read, so that its end is the stored one.
 */
record CapacityExpiring(CapacityReservation reservation, Countdown countdown, boolean readNow)
    implements CapacityFact {
  @Override
  public AlertType type() {
    return AlertType.CAPACITY_EXPIRING;
  }

  @Override
  public Severity severity() {
    return countdown.severity();
  }

  @Override
  public String fingerprint() {
    return countdown.progress().text();
  }

  @Override
  public ConditionFacts conditionFacts() {
    return ConditionFacts.ofCountdown(countdown.progress(), end(), drained());
  }

  @Override
  public Set<TriageHint> hints() {
    return drained()
        ? Set.of(TriageHint.DRAINED)
        : readNow && reservation.inUse() != null ? Set.of(TriageHint.AT_STAKE) : Set.of();
  }

  @Override
  public void writeText(Draft draft) {
    String chips = Words.chips(reservation.block());
    addDetails(draft)
        .title(reservation.named() + " of " + chips + " ends " + Countdown.ahead(draft, end()))
        .say(
            "The reservation of "
                + Words.hardware(reservation.block())
                + " ends at "
                + draft.when(end())
                + ". AWS does not say what becomes of running instances then, or whether it acts"
                + " earlier.")
        .detail("stage", countdown.stage().label());
    if (!readNow) {
      draft.say("It cannot be read at present: this is its last known end.");
    } else if (reservation.inUse() != null) {
      draft.say(
          drained()
              ? "Nothing is at stake: none of them is in use."
              : "In use, by a count that lags: " + reservation.inUse() + ".");
      if (countdown.recentPeak() > reservation.inUse()) {
        draft.say("Up to " + countdown.recentPeak() + " were in use in the last 24 hours.");
      }
    }
    if (drained()) {
      draft.step("To let it run out, do nothing.");
    } else {
      showUsage(draft, "See which accounts use it:");
      draft.step(
          "Have their work write a checkpoint, or move to other capacity, well before "
              + draft.when(end())
              + ".");
    }
  }

  @Override
  public void writeTextForThisAlert(Draft draft) {
    Countdown.offerSilence(draft, type(), reservation);
  }

  private boolean drained() {
    return readNow && Objects.equals(reservation.inUse(), 0) && countdown.recentPeak() == 0;
  }

  private Instant end() {
    return requireNonNull(reservation.end());
  }
}
