package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What people have been told of an open condition, and what is kept from them.
 *
 * @param hold why its latest alert has not been told; it is announced once nothing holds it
 * @param routine what explained it when it fired, and until when
 * @param returned it began within a week of its last end, of which people knew
 * @param told how bad it was when it was last told, in this life or the one before
 * @param audience everyone who has been told, and so is told of its end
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
    @Nullable Acknowledgement acknowledgement) {
  public record Wait(Reason reason, Instant until) {}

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
        null);
  }

  public Telling in(Incident other) {
    return new Telling(other.id(), paged, hold, routine, returned, told, audience, acknowledgement);
  }

  public Telling held(@Nullable Reason reason) {
    return new Telling(incident, paged, reason, routine, returned, told, audience, acknowledgement);
  }

  /** Once it has been told, here or by another account, nothing that held it before matters. */
  public Telling toldAs(Basis basis, boolean page) {
    return new Telling(
        incident, paged || page, null, null, false, basis, audience, acknowledgement);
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
        acknowledgement);
  }

  public Telling acknowledged(@Nullable Acknowledgement other) {
    return new Telling(incident, paged, hold, routine, returned, told, audience, other);
  }

  /** An acknowledgement holds until the severity rises. */
  public Telling at(Severity severity) {
    return acknowledgement == null ? this : acknowledged(acknowledgement.at(severity));
  }
}
