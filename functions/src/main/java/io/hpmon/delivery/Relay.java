package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.support.Deadline;
import java.util.List;

/** Delivers to the routes, of which only the scheduled poll knows. */
@Internal
public interface Relay {
  /** Gives a destination its turn at one lane. */
  interface LaneDrainer {
    Receipt drain(Destination destination, Lane lane, Deadline deadline);
  }

  /** {@code waiting} are the routes' lanes with anything in them. It may have work without any. */
  Receipt deliver(List<Lane> waiting, LaneDrainer drainer, String sender, Deadline deadline);
}
