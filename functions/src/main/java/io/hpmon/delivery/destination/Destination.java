package io.hpmon.delivery.destination;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Publisher;
import io.hpmon.model.Alert;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** A place that alerts are sent to. The outbox handles order, retries and marking them as sent. */
@Internal
public interface Destination {
  /**
   * Alerts made ready for one call.
   *
   * @param fits whether one call can carry them
   * @param call makes the call, and returns a result for each alert. It returns none if the
   *     destination's rate limit leaves the alerts for the next delivery
   */
  record PreparedCall(boolean fits, Supplier<List<Publisher.Result>> call) {
    /** A result that is known in advance, so no call is made. */
    public static PreparedCall answering(int alerts, Publisher.Result result) {
      return new PreparedCall(true, () -> Collections.nCopies(alerts, result));
    }
  }

  /** The prefix of this destination's keys in the outbox, and so part of the stored format. */
  String id();

  /** The alerts to send together, critical groups first. The alerts of a key stay in order. */
  List<List<Envelope>> group(List<Envelope> waiting);

  /** The envelopes that this destination should get. The others are dropped. */
  default List<Envelope> wanted(List<Envelope> waiting) {
    return waiting;
  }

  /** Whether a limit of the destination, such as on calls, stops sending for this delivery. */
  default boolean limitReached() {
    return false;
  }

  /** The envelopes to send now. The others wait on purpose, and do not count as backlog. */
  default List<Envelope> due(List<Envelope> waiting, Instant now) {
    return waiting;
  }

  PreparedCall pack(List<Alert> alerts);
}
