package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A condition that has fired and not yet resolved.
 *
 * @param finding as last sent
 * @param fingerprint the condition fires again when this changes
 * @param silenced a silence covered it at the last poll, so it is announced when none does
 * @param heard people have been told of it
 */
public record OpenCondition(
    Finding finding,
    String fingerprint,
    Instant since,
    Instant sentAt,
    boolean silenced,
    boolean heard,
    Basis basis,
    Telling telling) {
  public OpenCondition(
      Finding finding,
      String fingerprint,
      Instant since,
      Instant sentAt,
      boolean silenced,
      boolean heard,
      @Nullable Basis basis,
      @Nullable Telling telling) {
    this.finding = finding;
    this.fingerprint = fingerprint;
    this.since = since;
    this.sentAt = sentAt;
    this.silenced = silenced;
    this.heard = heard;
    this.basis = basis != null ? basis : Basis.recover(finding, fingerprint);
    this.telling = telling != null ? telling : Telling.recover(finding, heard, this.basis);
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

  @Internal
  public OpenCondition with(Finding other) {
    return new OpenCondition(other, fingerprint, since, sentAt, silenced, heard, basis, telling);
  }

  @Internal
  public OpenCondition withFingerprint(String other) {
    return new OpenCondition(finding, other, since, sentAt, silenced, heard, basis, telling);
  }

  @Internal
  public OpenCondition with(boolean nowSilenced, Telling other) {
    return new OpenCondition(finding, fingerprint, since, sentAt, nowSilenced, heard, basis, other);
  }
}
