package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.model.Alert;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.rules.Digest;
import io.hpmon.support.Time;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;

/** Stores the digest. Each alert that was held back is in exactly one. */
@Internal
public record Digests(Store store, Destinations destinations, ZoneId zone, Time time) {
  /** The rest wait for the next digest. */
  public static final int MOST = 10_000;

  /** False if the digest of this scheduled time is already stored. */
  public boolean post(Scope home, List<ScopeState> states, Instant scheduled) {
    return Writes.persist(time, () -> attempt(home, states, scheduled));
  }

  /** Reads what is held each time, since a collision may be with another digest. */
  private Store.Outcome attempt(Scope home, List<ScopeState> states, Instant scheduled) {
    List<Envelope> held = store.held(MOST);
    Alert digest =
        Bounds.fit(
            Digest.of(
                home,
                states,
                held.stream()
                    .map(Envelope::alert)
                    .sorted(Comparator.comparing(Alert::time))
                    .toList(),
                scheduled,
                time.now(),
                zone));
    return store.postDigest(
        digest,
        Notices.envelopes(digest, destinations),
        digest.time().plus(Notices.SAME_OCCASION),
        held);
  }
}
