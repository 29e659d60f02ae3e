package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Outbox;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Text;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.support.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Copies each alert of a lane to the lanes of the routes that may want it. The original is deleted,
 * unless its lane is one of those.
 *
 * @param filtering the routes whose {@code match} may be applied here
 */
record RouteFanOut(Outbox outbox, RouteStore routeStore, List<Route> filtering) {
  private static final int PAGE_SIZE = 300;

  /**
   * Any other route, such as an invalid one, gets every alert and filters them later. Adds the
   * lanes that get alerts to {@code filled}, and returns false if time ran out.
   */
  boolean moveAll(Lane lane, List<String> targets, Set<Lane> filled, Deadline deadline) {
    Map<String, Route> valid =
        filtering.stream().collect(Collectors.toMap(Route::name, route -> route));
    String after = null;
    while (!deadline.passed()) {
      List<Envelope> waiting = outbox.waiting(lane, after, PAGE_SIZE);
      var moves = new ArrayList<RouteStore.Move>();
      for (Envelope envelope : waiting) {
        var copies = new ArrayList<Envelope>();
        for (String name : targets) {
          Route route = valid.get(name);
          if (route == null || RouteDestination.mayWant(route, envelope.alert())) {
            copies.addAll(copies(envelope, Lane.route(name)));
            filled.add(Lane.route(name));
          }
        }
        moves.add(new RouteStore.Move(envelope, copies));
      }
      routeStore.move(moves);
      if (waiting.size() < PAGE_SIZE) {
        return true;
      }
      after = waiting.get(PAGE_SIZE - 1).position();
    }
    return false;
  }

  /** A test alert is copied with a resolution, which closes the test incident. */
  private static List<Envelope> copies(Envelope envelope, Lane lane) {
    Alert alert = envelope.alert();
    var copy = new Envelope(lane, envelope.sequence(), alert);
    if (alert.finding().type() != AlertType.MONITOR_TEST || !envelope.lane().equals(Lane.ROUTES)) {
      return List.of(copy);
    }
    var end =
        new Alert(
            Text.hash(alert.id()),
            alert.scope(),
            alert.time(),
            Alert.State.RESOLVED,
            false,
            alert.finding(),
            ConditionOutcome.RECOVERED,
            alert.handling(),
            null);
    return List.of(copy, new Envelope(lane, envelope.sequence() + "-end", end));
  }
}
