package io.hpmon.delivery.destination;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Alert;
import java.util.List;
import java.util.Optional;

/**
 * Takes one copy of every alert for all routes, so that their number does not limit a commit. It is
 * emptied by a {@link io.hpmon.delivery.Relay}.
 */
record RouteInbox() implements Destination {
  @Override
  public String id() {
    return Lane.ROUTES.destination();
  }

  @Override
  public Optional<String> laneFor(Alert alert) {
    return Optional.of(Lane.ROUTES.name());
  }

  @Override
  public List<List<Envelope>> group(List<Envelope> waiting) {
    return List.of();
  }

  @Override
  public Parcel pack(List<Alert> alerts) {
    throw new IllegalStateException("only a relay sends to routes");
  }
}
