package io.hpmon.rules.ec2;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Memory;
import io.hpmon.model.Stretch;
import io.hpmon.model.Thresholds;
import io.hpmon.model.money.Purchase;
import io.hpmon.review.Review;
import io.hpmon.review.UnknownStatus;
import io.hpmon.rules.reserved.Countdown;
import io.hpmon.rules.reserved.FailedExtensions;
import io.hpmon.rules.reserved.Idleness;
import io.hpmon.rules.reserved.StartWarning;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/**
 * The rules for one EC2 reservation. Those that need only its times also run when it cannot be
 * read.
 */
record Ec2Rules(Review review, Ec2Reservation reservation) {
  private static final String ENDED_MARK = "ended";
  private static final String STARTING_MARK = "starting";

  /** A block that is this new was bought since the last listing, so its failure is news. */
  private static final Duration JUST_BOUGHT = Duration.ofHours(1);

  /** Whether {@link #apply} would raise an alert from what is stored, because time has passed. */
  static boolean alertIsDue(
      Ec2Reservation stored, Memory memory, Thresholds thresholds, Instant now) {
    if (!stored.hasTimeLeft(now)) {
      return !memory.marks().containsKey(ENDED_MARK);
    }
    return LateRule.isDue(stored, memory, thresholds, now)
        || comingStart(stored)
            .flatMap(
                start ->
                    StartWarning.due(start, memory.marks().get(STARTING_MARK), thresholds, now))
            .isPresent()
        || (!hasNothingToLose(stored, memory)
            && stored.stretches().stream()
                .anyMatch(stretch -> Countdown.newStageIsDue(stretch, memory, thresholds, now)));
  }

  void apply() {
    if (!reservation.hasTimeLeft(review.now()) || review.gone()) {
      ended();
      return;
    }
    review.keepMark(STARTING_MARK);
    comingStart(reservation)
        .ifPresent(
            start ->
                StartWarning.send(
                    review,
                    STARTING_MARK,
                    start,
                    warning -> new Ec2Starting(reservation, start, warning)));
    new LateRule(review, reservation).apply();
    extensions();
    countdown();
    String idleKey = review.key(AlertType.CAPACITY_IDLE);
    String status = reservation.status();
    if (status != null && reservation.state() == Ec2State.UNKNOWN) {
      UnknownStatus.of(reservation, "", status).report(review, false);
    }
    if (!review.seen() || reservation.state() == Ec2State.UNKNOWN) {
      review.keepCondition(idleKey);

    } else {
      Idleness.of(review, idleKey, reservation, true)
          .ifPresent(idleness -> review.conditionHolds(new Ec2Idle(reservation, idleness)));
    }
    Idleness.trackCost(review, idleKey, reservation);
  }

  /** One notice says how it ended, and nothing follows that. */
  private void ended() {
    review.keepMarks();
    boolean isNew = review.before() == null;
    if (reservation.state() == Ec2State.FAILED) {
      review.noticeOnce(ENDED_MARK, isNew && !wasJustBought(), new Ec2Failed(reservation));
    } else {
      // Another account's reservation that vanishes early may only have been unshared.
      boolean unshared =
          reservation.hasTimeLeft(review.now()) && !review.view().scope().owns(reservation.arn());
      boolean neverRan =
          requireNonNull(reservation.block().start()).isAfter(review.now())
              || LateRule.neverCame(review.memory());
      review.noticeOnce(
          ENDED_MARK,
          isNew || unshared || isEmpty(reservation),
          new Ec2Expired(reservation, review.seen() || review.gone(), neverRan));
    }
  }

  private boolean wasJustBought() {
    Instant created = reservation.form().created();
    return reservation.form().capacityBlock()
        && review.view().window().lastPoll() != null
        && created != null
        && !review.hasLasted(created, JUST_BOUGHT);
  }

  private void extensions() {
    Ec2Reservation previous = review.previous(Ec2Reservation.class);
    Instant previousEnd = previous == null ? null : previous.end();
    if (previousEnd != null && reservation.lastEnd().orElse(Instant.MAX).isAfter(previousEnd)) {
      review.notice(new Ec2Extended(reservation, previousEnd));
    }
    Purchase purchase = reservation.bought();
    if (purchase != null) {
      FailedExtensions.report(
          review, purchase, extension -> new Ec2ExtensionFailed(reservation, extension));
    }
  }

  private static boolean hasNothingToLose(Ec2Reservation reservation, Memory memory) {
    return isEmpty(reservation) || LateRule.neverActive(reservation, memory);
  }

  private static boolean isEmpty(Ec2Reservation reservation) {
    return Objects.equals(reservation.instanceCount(), 0);
  }

  private void countdown() {
    String key = review.key(AlertType.CAPACITY_EXPIRING);
    if (review.seen()
        && review.open(key) == null
        && hasNothingToLose(reservation, review.memory())) {
      return;
    }
    boolean owned = reservation.canSearchOffersIn(review.view().scope());
    // A reservation has one block, so it has at most one stretch.
    for (Stretch stretch : reservation.stretches()) {
      Countdown.of(review, key, reservation, stretch)
          .ifPresent(
              due ->
                  review.conditionHolds(
                      reservation.form().capacityBlock()
                          ? new CapacityBlockExpiring(
                              review.view(),
                              reservation,
                              due,
                              review.seen(),
                              owned && reservation.extensible(reservation.block(), review.now()))
                          : new OrdinaryExpiring(reservation, due, review.seen())));
    }
  }

  /**
   * The start that it is waiting for. Empty if it is active, or if EC2 has said that it will miss
   * it.
   */
  private static Optional<Instant> comingStart(Ec2Reservation reservation) {
    return Optional.ofNullable(reservation.start())
        .filter(start -> reservation.state() == Ec2State.WAITING);
  }
}
