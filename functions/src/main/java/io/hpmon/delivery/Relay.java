package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.support.Deadline;
import java.util.List;

/** Delivers to the routes. Only the scheduled poll has a relay. */
@Internal
public interface Relay {
  /** Sends the envelopes of one lane to a destination. The caller holds the claim of the lane. */
  interface LaneDrainer {
    Receipt drain(Destination destination, Lane lane, Deadline deadline);
  }

  /**
   * {@code waiting} lists the route lanes that hold envelopes. Even if it is empty there may be
   * work, such as sending open conditions to Alertmanager again.
   */
  Receipt deliver(List<Lane> waiting, LaneDrainer drainer, String sender, Deadline deadline);
}
