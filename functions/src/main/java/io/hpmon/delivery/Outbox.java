package io.hpmon.delivery;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The alerts that are stored and not yet sent. Every method throws if the store fails. */
public interface Outbox {
  /** The first lane after {@code after}, in order of id, that holds an envelope. */
  Optional<Lane> nextLane(@Nullable Lane after);

  /** Takes the lane unless another sender's claim is still in force at {@code now}. */
  boolean claim(Lane lane, String sender, Instant now, Instant until);

  /** Does nothing if the claim has passed to another sender. */
  void release(Lane lane, String sender);

  /** Up to {@code limit} envelopes by position; fewer only at the lane's end. */
  List<Envelope> waiting(Lane lane, @Nullable String afterPosition, int limit);

  void markSent(List<Envelope> envelopes);
}
