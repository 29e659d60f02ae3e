package io.hpmon.delivery.destination;

import io.hpmon.support.Time;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** At most five messages in any second: SNS suspends a mail subscription that gets over ten. */
final class RateLimit {
  private static final int PER_SECOND = 5;

  private final Time time;
  private final Deque<Duration> recent = new ArrayDeque<>();

  RateLimit(Time time) {
    this.time = time;
  }

  void waitIfNeeded() {
    if (recent.size() == PER_SECOND) {
      time.sleep(recent.getFirst().plusMillis(1010).minus(time.elapsed()));
    }
  }

  void count() {
    recent.addLast(time.elapsed());
    if (recent.size() > PER_SECOND) {
      recent.removeFirst();
    }
  }
}
