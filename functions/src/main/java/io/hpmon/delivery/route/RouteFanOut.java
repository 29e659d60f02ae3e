package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Outbox;
import io.hpmon.model.Alert;
import io.hpmon.support.Deadline;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Copies each alert of a lane to the lanes of the routes that may want it. */
record RouteFanOut(Outbox outbox, RouteStore routeStore, ZoneId zone, Deadline deadline) {
  private static final int PAGE_SIZE = 300;

  /** The original is deleted, unless its lane is that of a recipient. False if time ran out. */
  boolean moveAll(Lane lane, List<RoutePair> recipients) {
    // A route that cannot be used now, such as an invalid one, gets every alert and filters later.
    var filters = new LinkedHashMap<Lane, Optional<RouteSelection>>();
    recipients.forEach(
        pair ->
            filters.put(
                pair.lane(),
                pair.usable().map(route -> new RouteSelection(route, pair.status().id()))));
    String after = null;
    while (!deadline.passed()) {
      List<Envelope> waiting = outbox.waiting(lane, after, PAGE_SIZE);
      routeStore.move(
          waiting.stream()
              .map(envelope -> new RouteStore.Move(envelope, copies(envelope, filters)))
              .toList());
      if (waiting.size() < PAGE_SIZE) {
        return true;
      }
      after = waiting.get(PAGE_SIZE - 1).position();
    }
    return false;
  }

  private List<Envelope> copies(Envelope envelope, Map<Lane, Optional<RouteSelection>> filters) {
    var copies = new ArrayList<Envelope>();
    filters.forEach(
        (lane, filter) -> {
          Optional<Alert> copy =
              filter.isEmpty()
                  ? Optional.of(envelope.alert())
                  : OwnNews.digestFor(filter.get().route(), envelope.alert(), zone)
                      .filter(filter.get()::mayWant);
          copy.ifPresent(alert -> copies.add(new Envelope(lane, envelope.sequence(), alert)));
        });
    return copies;
  }
}
