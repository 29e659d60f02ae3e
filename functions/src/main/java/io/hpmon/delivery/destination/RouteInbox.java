package io.hpmon.delivery.destination;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Alert;
import java.util.List;

/**
 * The destination of the lane that all routes share. A {@link io.hpmon.delivery.Relay} empties it.
 */
record RouteInbox() implements Destination {
  @Override
  public String id() {
    return Lane.ROUTES.destination();
  }

  @Override
  public List<List<Envelope>> group(List<Envelope> waiting) {
    return List.of();
  }

  @Override
  public PreparedCall pack(List<Alert> alerts) {
    throw new IllegalStateException("only a relay sends to routes");
  }
}
