package io.hpmon.delivery.destination;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Publisher;
import io.hpmon.model.Alert;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Somewhere that alerts are sent. The outbox sees to order, retries and acknowledgement. */
@Internal
public interface Destination {
  /**
   * Alerts made ready for one call.
   *
   * @param fits whether one call can carry them
   * @param call makes the call, and returns a result for each alert
   */
  record PreparedCall(boolean fits, Supplier<List<Publisher.Result>> call) {
    /** One whose fate is known without a call. */
    public static PreparedCall answering(int alerts, Publisher.Result result) {
      return new PreparedCall(true, () -> Collections.nCopies(alerts, result));
    }
  }

  /** The first part of its keys in the outbox, and so part of the stored format. */
  String id();

  /**
   * What travels together, the groups with a critical alert first. A key's alerts stay in order.
   */
  List<List<Envelope>> group(List<Envelope> waiting);

  /** Those that it takes after all. The others are dropped. */
  default List<Envelope> wanted(List<Envelope> waiting) {
    return waiting;
  }

  /** Whether a limit of its own has ended its turn. */
  default boolean limitReached() {
    return false;
  }

  /** Those that are not to wait any longer. The others are no backlog. */
  default List<Envelope> due(List<Envelope> waiting, Instant now) {
    return waiting;
  }

  PreparedCall pack(List<Alert> alerts);
}
