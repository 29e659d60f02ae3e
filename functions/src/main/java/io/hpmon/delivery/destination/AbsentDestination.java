package io.hpmon.delivery.destination;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Publisher;
import io.hpmon.model.Alert;
import java.util.List;

/** A destination that the stack no longer has, or never had. Its waiting alerts are dropped. */
record AbsentDestination(String id) implements Destination {

  @Override
  public List<List<Envelope>> group(List<Envelope> waiting) {
    return List.of(waiting);
  }

  @Override
  public PreparedCall pack(List<Alert> alerts) {
    return PreparedCall.answering(alerts.size(), new Publisher.Result.Accepted());
  }
}
