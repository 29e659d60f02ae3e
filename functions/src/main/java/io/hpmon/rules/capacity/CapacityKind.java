package io.hpmon.rules.capacity;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Beat;
import io.hpmon.model.Block;
import io.hpmon.model.Lookup;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Outcome;
import io.hpmon.model.Resource;
import io.hpmon.model.Terms;
import io.hpmon.model.Tracked;
import io.hpmon.model.Words;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.rules.engine.Ending;
import io.hpmon.rules.engine.ListedKind;
import io.hpmon.rules.engine.Need;
import io.hpmon.rules.engine.Review;
import io.hpmon.rules.engine.UnknownStatus;
import io.hpmon.rules.reserved.Countdown;
import io.hpmon.rules.reserved.Idleness;
import io.hpmon.rules.reserved.Metering;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Capacity Reservations, which are read as a lookup. */
@Internal
public final class CapacityKind implements ListedKind<Reservation> {
  private static final Set<String> KNOWN = Set.of("Scheduled", "Active", "Expired");
  private static final String EXPIRED = "expired";

  @Override
  public Class<Reservation> type() {
    return Reservation.class;
  }

  @Override
  public String storedAs() {
    return "reservation";
  }

  @Override
  public Reservation merge(Reservation listed, @Nullable Reservation stored) {
    return stored == null ? listed : listed.with(stored.inUse(), stored.earlier());
  }

  @Override
  public boolean disagrees(Reservation known, Reservation stored) {
    return !Objects.equals(known.status(), stored.status())
        || !known.facts().equals(stored.facts());
  }

  /** Nothing comes after its expiry. */
  @Override
  public boolean believable(Reservation known, Reservation stored, Memory memory, Instant now) {
    return "Expired".equals(known.status());
  }

  @Override
  public Need need(Reservation known, @Nullable Reservation stored, Memory memory, Instant now) {
    return Need.NONE;
  }

  @Override
  public Reservation described(
      Reservation known, @Nullable Reservation stored, Reservation described) {
    return merge(described, stored);
  }

  @Override
  public Optional<Function<Lookup.Source, Resource>> lookUp(
      Reservation seen, @Nullable Tracked before, Beat beat) {
    Instant now = beat.now().truncatedTo(ChronoUnit.SECONDS);
    Reservation stored = before == null ? null : (Reservation) before.resource();
    // The ledger must not take a new count for the one that it always had.
    List<Terms.Span> earlier =
        stored == null
                || (Objects.equals(stored.instanceCount(), seen.instanceCount())
                    && !seen.endedWithoutAnEnd())
            ? seen.earlier()
            : stored.terms().endingAt(now).spans();
    return Optional.of(
        lookups ->
            seen.with(
                seen.runningBlocks(now).isEmpty() ? null : lookups.ask(usage(seen)).found(),
                earlier));
  }

  @Override
  public boolean finished(Reservation stored, Instant now) {
    return stored.block().over(now);
  }

  @Override
  public boolean deniedMeansGone() {
    return false;
  }

  @Override
  public void review(Review review, Reservation reservation) {
    Block block = reservation.block();
    Metering.apply(review, reservation);
    Reservation previous = review.previous(Reservation.class);
    // One that vanishes early has ended too, unless it was another account's to unshare.
    if (block.over(review.now())
        || (review.gone() && review.view().scope().owns(reservation.arn()))) {
      review.once(EXPIRED, previous == null, new CapacityExpired(reservation));
      return;
    } else if (review.gone()) {
      return;
    }
    reservation.stretches().stream()
        .findFirst()
        .flatMap(
            stretch ->
                Countdown.of(review, review.key(AlertType.CAPACITY_EXPIRING), reservation, stretch))
        .ifPresent(due -> review.holds(new CapacityExpiring(reservation, due, review.seen())));
    String idle = review.key(AlertType.CAPACITY_IDLE);
    if (UnknownStatus.known(review, KNOWN, "", reservation.status()) && review.seen()) {
      Idleness.of(review, idle, reservation, true)
          .ifPresent(idleness -> review.holds(new CapacityIdle(reservation, idleness)));
    } else {
      review.keep(idle);
    }
  }

  @Override
  public Ending ending(Review review, Reservation reservation, OpenCondition open) {
    boolean idle = open.finding().type() == AlertType.CAPACITY_IDLE;
    if (reservation.block().over(review.now())) {
      return Ending.of(
          Outcome.EXPIRED, reservation, idle ? "has ended with instances still idle" : "has ended");
    } else if (review.gone()) {
      return Ending.gone(reservation);
    } else if (!idle) {
      return Ending.of(
              Outcome.EXTENDED,
              reservation,
              reservation.end() == null
                  ? "no longer has an end"
                  : "now runs until " + Words.utc(reservation.end()))
          .and(draft -> draft.detail("endTime", reservation.end()));
    }
    return requireNonNullElse(reservation.inUse(), 0) > requireNonNullElse(open.basis().inUse(), 0)
        ? Ending.of(Outcome.RECOVERED, reservation, "is in use again")
        : Ending.of(Outcome.SUPERSEDED, reservation, "is no busier, but no longer counts as idle");
  }

  /** The instances in use, by all accounts. */
  private static Lookup<Integer> usage(Reservation reservation) {
    return new Lookup<>(AwsOperation.GetCapacityReservationUsage, reservation.arn(), "");
  }
}
