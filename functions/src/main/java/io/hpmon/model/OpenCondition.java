package io.hpmon.model;

import io.hpmon.Internal;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
import io.hpmon.model.condition.StakeHistory;
import io.hpmon.model.triage.Acknowledgement;
import io.hpmon.model.triage.NotificationState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A condition that has fired and not yet resolved.
 *
 * @param finding with the numbers of the latest poll; a countdown's is as last sent
 * @param fingerprint the condition fires again when this changes
 * @param silenced a silence covered it at the last poll, so it is announced when none does
 * @param heard people have been told of it
 * @param stakes null if it is of a type that cannot get worse
 */
public record OpenCondition(
    Finding finding,
    String fingerprint,
    Instant since,
    Instant sentAt,
    boolean silenced,
    boolean heard,
    ConditionFacts basis,
    NotificationState telling,
    @Nullable StakeHistory stakes) {

  @Internal
  public OpenCondition(
      Finding finding,
      String fingerprint,
      Instant since,
      Instant sentAt,
      boolean silenced,
      boolean heard,
      @Nullable ConditionFacts basis,
      @Nullable NotificationState telling,
      @Nullable StakeHistory stakes) {
    this.finding = finding;
    this.fingerprint = fingerprint;
    this.since = since;
    this.sentAt = sentAt;
    this.silenced = silenced;
    this.heard = heard;
    this.basis = basis != null ? basis : ConditionFacts.recover(finding, fingerprint);
    Stake recovered = stakes == null ? Stake.recover(finding, this.basis) : null;
    this.stakes = recovered == null ? stakes : StakeHistory.sentAt(recovered, null);
    NotificationState stored =
        telling != null ? telling : NotificationState.recover(finding, heard, this.basis);
    // Earlier releases stored a condition just as they had last sent it.
    this.telling =
        heard && stored.lastTold() == null
            ? stored.withLastTold(new NotificationState.LastTold(finding.title(), recovered, false))
            : stored;
  }

  public OpenCondition(
      Finding finding,
      String fingerprint,
      Instant since,
      Instant sentAt,
      boolean silenced,
      boolean heard,
      @Nullable ConditionFacts basis,
      @Nullable NotificationState telling) {
    this(finding, fingerprint, since, sentAt, silenced, heard, basis, telling, null);
  }

  public OpenCondition(
      Finding finding,
      String fingerprint,
      Instant since,
      Instant sentAt,
      boolean silenced,
      boolean heard) {
    this(finding, fingerprint, since, sentAt, silenced, heard, null, null);
  }

  /** The title, without a time left that was true only when it was sent. */
  public String headline() {
    Instant reclaim = basis.reclaimTime();
    return reclaim == null
        ? finding.title()
        : finding.type() == AlertType.CAPACITY_EXPIRING
            ? "Capacity Reservation " + Text.line(finding.name()) + " ends at " + Words.utc(reclaim)
            : "Plan "
                + Text.line(finding.name())
                + " loses its instances from "
                + Words.utc(reclaim);
  }

  /**
   * What the present stake is compared with. While an alert is kept from people, that is the worst
   * firing. Otherwise it is the worst that people were told, so that a worsening which was held
   * back and passed does not hide the next one.
   */
  @Internal
  public @Nullable Stake baseline() {
    Stake told = telling.toldStake();
    return stakes != null && (told == null || silenced || telling.hold() != null)
        ? stakes.worst()
        : told;
  }

  /** Whoever acknowledges a worsening that was held back has seen it, so it counts as told. */
  @Internal
  public OpenCondition acknowledged(Acknowledgement acknowledgement) {
    NotificationState next = telling.withAcknowledgement(acknowledgement);
    NotificationState.LastTold last = telling.lastTold();
    if (last != null && stakes != null && !stakes.latest().worseThan(stakes.worst())) {
      next =
          next.withLastTold(
              new NotificationState.LastTold(
                  last.title(), stakes.latest().worst(last.worst()), false));
    }
    return with(silenced, next);
  }

  @Internal
  public OpenCondition with(StakeHistory other) {
    return new OpenCondition(
        finding, fingerprint, since, sentAt, silenced, heard, basis, telling, other);
  }

  @Internal
  public OpenCondition with(Finding other) {
    return new OpenCondition(
        other, fingerprint, since, sentAt, silenced, heard, basis, telling, stakes);
  }

  @Internal
  public OpenCondition withFingerprint(String other) {
    return new OpenCondition(
        finding, other, since, sentAt, silenced, heard, basis, telling, stakes);
  }

  @Internal
  public OpenCondition with(boolean nowSilenced, NotificationState other) {
    return new OpenCondition(
        finding, fingerprint, since, sentAt, nowSilenced, heard, basis, other, stakes);
  }
}
