package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.support.Time;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and claims the lanes of the outbox. */
@Internal
public final class OutboxLanes {
  private OutboxLanes() {}

  /** The destination's lanes that hold envelopes. Each is queried only when it is consumed. */
  public static Stream<Lane> nonEmpty(Outbox outbox, String destination) {
    return Stream.iterate(
            Optional.of(new Lane(destination, "")),
            lane -> lane.isPresent() && lane.get().destination().equals(destination),
            lane -> outbox.nextLane(lane.orElseThrow()))
        .skip(1)
        .map(Optional::orElseThrow);
  }

  /** Returns false if another sender has the lane, or may still be using it. */
  public static boolean claim(Outbox outbox, Lane lane, String sender, Time time) {
    Instant asked = time.now();
    if (!outbox.claim(lane, sender, asked, asked.plus(Courier.CLAIM))) {
      return false;
    }
    Instant now = time.now();
    if (now.isBefore(asked)) {
      // The clock was set back, so another sender's claim may have looked expired too early. Keep
      // the lane claimed for that sender, and do not use it.
      outbox.claim(lane, sender, now, now.plus(Courier.CLAIM));
      return false;
    }
    return true;
  }
}
