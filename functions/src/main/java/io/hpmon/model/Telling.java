package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What people have been told of an open condition, and what is kept from them.
 *
 * @param hold why its latest alert has not been told; it is announced once nothing holds it
 * @param routine what explained it when it fired or got worse, and until when
 * @param returned it began within a week of its last end, of which people knew
 * @param told how bad it was when it was last told, in this life or the one before
 * @param audience everyone who has been told, and so is told of its end
 * @param lastTold null until people are told of it in this life
 * @param pagerGroup conditions with the same value here share one incident at a pager
 */
@Internal
public record Telling(
    String incident,
    boolean paged,
    @Nullable Reason hold,
    @Nullable Wait routine,
    boolean returned,
    @Nullable Basis told,
    @Nullable Audience audience,
    @Nullable Acknowledgement acknowledgement,
    @Nullable LastTold lastTold,
    @Nullable String pagerGroup) {

  public record Wait(Reason reason, Instant until) {}

  /**
   * What people know.
   *
   * @param title of the last alert that they got
   * @param worst the most that they were told was at stake
   * @param reminderOwed a silence or an acknowledgement has ended since, while a rule held it back
   */
  public record LastTold(String title, @Nullable Stake worst, boolean reminderOwed) {
    public LastTold(String title, @Nullable Stake worst) {
      this(title, worst, false);
    }
  }

  /** {@code told} is how bad it was when people were told of its last life, if that was lately. */
  public static Telling begin(@Nullable Basis told, @Nullable String pagerGroup) {
    return new Telling("", false, null, null, told != null, told, null, null, null, pagerGroup);
  }

  /** The first release told everything, and gave each resource a chat thread, which goes on. */
  static Telling recover(Finding finding, boolean heard, Basis basis) {
    return new Telling(
        Text.hash(finding.subject()),
        heard && finding.severity() == Severity.CRITICAL,
        null,
        null,
        false,
        heard ? basis : null,
        heard ? finding.audience() : null,
        null,
        null,
        null);
  }

  public @Nullable Stake toldStake() {
    return lastTold == null ? null : lastTold.worst();
  }

  public Telling in(Incident other) {
    return new Telling(
        other.id(),
        paged,
        hold,
        routine,
        returned,
        told,
        audience,
        acknowledgement,
        lastTold,
        pagerGroup);
  }

  public Telling held(@Nullable Reason reason) {
    return new Telling(
        incident,
        paged,
        reason,
        routine,
        returned,
        told,
        audience,
        acknowledgement,
        lastTold,
        pagerGroup);
  }

  public Telling waiting(@Nullable Wait other) {
    return new Telling(
        incident,
        paged,
        hold,
        other,
        returned,
        told,
        audience,
        acknowledgement,
        lastTold,
        pagerGroup);
  }

  /** Once it has been told, here or by another account, nothing that held it before matters. */
  public Telling toldAs(Basis basis, boolean page) {
    return new Telling(
        incident,
        paged || page,
        null,
        null,
        false,
        basis,
        audience,
        acknowledgement,
        lastTold,
        pagerGroup);
  }

  public Telling knowing(LastTold other) {
    return new Telling(
        incident,
        paged,
        hold,
        routine,
        returned,
        told,
        audience,
        acknowledgement,
        other,
        pagerGroup);
  }

  public boolean reminderOwed() {
    return lastTold != null && lastTold.reminderOwed();
  }

  /** It stays owed until people are next told. */
  public Telling owingAReminder() {
    return lastTold == null
        ? this
        : knowing(new LastTold(lastTold.title(), lastTold.worst(), true));
  }

  public Telling reaching(Audience more) {
    return new Telling(
        incident,
        paged,
        hold,
        routine,
        returned,
        told,
        audience == null ? more : audience.plus(more),
        acknowledgement,
        lastTold,
        pagerGroup);
  }

  public Telling acknowledged(@Nullable Acknowledgement other) {
    return new Telling(
        incident, paged, hold, routine, returned, told, audience, other, lastTold, pagerGroup);
  }

  /** An acknowledgement holds until the severity rises. */
  public Telling at(Severity severity) {
    return acknowledgement == null ? this : acknowledged(acknowledgement.at(severity));
  }
}
