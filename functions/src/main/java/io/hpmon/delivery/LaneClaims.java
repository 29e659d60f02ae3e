package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.support.Time;
import java.time.Instant;

/** Takes a lane for one sender. */
@Internal
public final class LaneClaims {
  private LaneClaims() {}

  /** False if another sender has it, or may still be using it. */
  public static boolean take(Outbox outbox, Lane lane, String sender, Time time) {
    Instant asked = time.now();
    if (!outbox.claim(lane, sender, asked, asked.plus(Courier.CLAIM))) {
      return false;
    }
    Instant now = time.now();
    if (now.isBefore(asked)) {
      // The clock was set back, so a live claim may have looked lapsed. This one now stands for it.
      outbox.claim(lane, sender, now, now.plus(Courier.CLAIM));
      return false;
    }
    return true;
  }
}
