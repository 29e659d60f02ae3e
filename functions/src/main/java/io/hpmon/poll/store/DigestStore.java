package io.hpmon.poll.store;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.poll.Store;
import io.hpmon.support.Deadline;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The alerts that triage held back for the digest. */
@Internal
public interface DigestStore {
  List<Envelope> held(int limit);

  /**
   * Stores the digest as {@link Store#post} does, and records that {@code covered} are no longer
   * held. {@code BUSY} means that another digest came first, so read what is held again.
   *
   * @param lastDigestId what {@link #dropCovered} returned before {@code covered} was read
   */
  Store.Outcome postDigest(
      Alert digest,
      List<Envelope> envelopes,
      Instant quietUntil,
      List<Envelope> covered,
      @Nullable String lastDigestId);

  /** Deletes the held alerts that the last digest covered, and returns its id if there is one. */
  @Nullable String dropCovered();

  /** Deletes all that is stored for the digest. False if time ran out. */
  boolean dropHeld(Deadline deadline);

  Optional<Instant> lastDigest();
}
