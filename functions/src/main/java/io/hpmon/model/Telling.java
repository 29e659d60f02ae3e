package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.function.Consumer;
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
  public record LastTold(String title, @Nullable Stake worst, boolean reminderOwed) {}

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
    return with(copy -> copy.incident = other.id());
  }

  public Telling held(@Nullable Reason reason) {
    return with(copy -> copy.hold = reason);
  }

  public Telling waiting(@Nullable Wait other) {
    return with(copy -> copy.routine = other);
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
    return with(copy -> copy.lastTold = other);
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
    return with(copy -> copy.audience = audience == null ? more : audience.plus(more));
  }

  public Telling acknowledged(@Nullable Acknowledgement other) {
    return with(copy -> copy.acknowledgement = other);
  }

  /** An acknowledgement holds until the severity rises. */
  public Telling at(Severity severity) {
    return acknowledgement == null ? this : acknowledged(acknowledgement.at(severity));
  }

  private Telling with(Consumer<Copy> change) {
    var copy = new Copy();
    change.accept(copy);
    return new Telling(
        copy.incident,
        paged,
        copy.hold,
        copy.routine,
        returned,
        told,
        copy.audience,
        copy.acknowledgement,
        copy.lastTold,
        pagerGroup);
  }

  /** The components that can be changed one at a time. */
  private final class Copy {
    String incident = incident();
    @Nullable Reason hold = hold();
    @Nullable Wait routine = routine();
    @Nullable Audience audience = audience();
    @Nullable Acknowledgement acknowledgement = acknowledgement();
    @Nullable LastTold lastTold = lastTold();
  }
}
