package io.hpmon.model;

import java.time.Instant;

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
    boolean heard) {

  /** The title, without a time left that was true only when it was sent. */
  public String headline() {
    if (finding.type() == AlertType.RESERVATION_EXPIRING
        && finding.details().get("reclaimTime") instanceof String reclaim) {
      return "Plan "
          + Text.line(finding.name())
          + " loses its instances from "
          + Words.utc(Instant.parse(reclaim));
    }
    return finding.title();
  }
}
