package io.hpmon.model.triage;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What people were notified of about an open condition, and what is held back from them.
 *
 * @param hold why the latest alert was held back; it is announced once no reason is left
 * @param routine a routine cause, such as a repair, that explains the condition for a while
 * @param returned it came back within a week of its last end, and people knew of it then
 * @param told how bad it was when people were last notified, even if that was before it came back
 * @param audience everyone who was notified, and so is also notified of its end
 * @param lastTold null until people are notified of this occurrence of the condition
 * @param pagerGroup conditions with the same value here share one incident at a pager
 * @param toldBy the other account that tells people and pages, for a condition of a shared plan
 */
@Internal
public record NotificationState(
    String incident,
    boolean paged,
    @Nullable HoldReason hold,
    @Nullable Wait routine,
    boolean returned,
    @Nullable ConditionFacts told,
    @Nullable Audience audience,
    @Nullable Acknowledgement acknowledgement,
    @Nullable LastTold lastTold,
    @Nullable String pagerGroup,
    @Nullable Scope toldBy) {
  public record Wait(HoldReason reason, Instant until) {}

  /**
   * What people know.
   *
   * @param title the title of the last alert that they got
   * @param worst the highest stake that they were notified of
   * @param reminderOwed a silence or an acknowledgement has ended, but a rule held back the
   *     reminder
   */
  public record LastTold(String title, @Nullable Stake worst, boolean reminderOwed) {}

  /** {@code told} is what people last heard of an earlier occurrence, if that ended recently. */
  public static NotificationState begin(
      @Nullable ConditionFacts told, @Nullable String pagerGroup) {
    return new NotificationState(
        "", false, null, null, told != null, told, null, null, null, pagerGroup, null);
  }

  /** The first release sent every alert, in one chat thread per resource. That thread is kept. */
  public static NotificationState recover(Finding finding, boolean heard, ConditionFacts facts) {
    return new NotificationState(
        Text.hash(finding.subject()),
        heard && finding.severity() == Severity.CRITICAL,
        null,
        null,
        false,
        heard ? facts : null,
        heard ? finding.audience() : null,
        null,
        null,
        null,
        null);
  }

  public @Nullable Stake toldStake() {
    return lastTold == null ? null : lastTold.worst();
  }

  public NotificationState inIncident(Incident other) {
    return with(copy -> copy.incident = other.id());
  }

  public NotificationState withHold(@Nullable HoldReason reason) {
    return with(copy -> copy.hold = reason);
  }

  public NotificationState withWait(@Nullable Wait other) {
    return with(copy -> copy.wait = other);
  }

  /** Once people are notified, by this account or another, earlier holds and waits are cleared. */
  public NotificationState notified(ConditionFacts facts, boolean page) {
    return new NotificationState(
        incident,
        paged || page,
        null,
        null,
        false,
        facts,
        audience,
        acknowledgement,
        lastTold,
        pagerGroup,
        null);
  }

  public boolean leftToAnotherAccount() {
    return toldBy != null || hold == HoldReason.TOLD_ELSEWHERE;
  }

  public NotificationState withToldBy(@Nullable Scope other) {
    return with(copy -> copy.toldBy = other);
  }

  public NotificationState withLastTold(LastTold other) {
    return with(copy -> copy.lastTold = other);
  }

  public boolean reminderOwed() {
    return lastTold != null && lastTold.reminderOwed();
  }

  /** The reminder stays owed until people are next notified. */
  public NotificationState withReminderOwed() {
    return lastTold == null
        ? this
        : withLastTold(new LastTold(lastTold.title(), lastTold.worst(), true));
  }

  public NotificationState withMoreAudience(Audience more) {
    return with(copy -> copy.audience = audience == null ? more : audience.plus(more));
  }

  public NotificationState withAcknowledgement(@Nullable Acknowledgement other) {
    return with(copy -> copy.acknowledgement = other);
  }

  /** An acknowledgement holds until the severity rises. */
  public NotificationState withSeverity(Severity severity) {
    return acknowledgement == null
        ? this
        : withAcknowledgement(acknowledgement.withSeverity(severity));
  }

  private NotificationState with(Consumer<Copy> change) {
    var copy = new Copy();
    change.accept(copy);
    return new NotificationState(
        copy.incident,
        paged,
        copy.hold,
        copy.wait,
        returned,
        told,
        copy.audience,
        copy.acknowledgement,
        copy.lastTold,
        pagerGroup,
        copy.toldBy);
  }

  /** The components that can be changed one at a time. */
  private final class Copy {
    String incident = incident();
    @Nullable HoldReason hold = hold();
    @Nullable Wait wait = routine();
    @Nullable Audience audience = audience();
    @Nullable Acknowledgement acknowledgement = acknowledgement();
    @Nullable LastTold lastTold = lastTold();
    @Nullable Scope toldBy = toldBy();
  }
}
