package io.hpmon.poll.store;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.poll.Store;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The alerts that triage held back for the digest. */
@Internal
public interface DigestStore {
  List<Envelope> held(int limit);

  /**
   * Stores the digest as {@link Store#post} does, and records that {@code covered} are no longer
   * held. {@code BUSY} means that another digest came first, so read what is held again.
   */
  Store.Outcome postDigest(
      Alert digest, List<Envelope> envelopes, Instant quietUntil, List<Envelope> covered);

  /** Deletes the held alerts that the last digest covered. */
  void dropCovered();

  Optional<Instant> lastDigest();
}
