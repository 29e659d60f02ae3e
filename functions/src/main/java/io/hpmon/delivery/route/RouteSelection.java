package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.delivery.route.service.RouteService;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.triage.HoldReason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which alerts a route gets. A resolution goes to each route that got the firing, and to no other.
 */
record RouteSelection(Route route, String routeId) {
  boolean takes(Alert alert) {
    return route.takes(alert) && !reportsOwnFailure(alert);
  }

  /** Such an alert could only arrive after the failure is over. Its name may be a former one. */
  private boolean reportsOwnFailure(Alert alert) {
    AlertType failed = AlertType.MONITOR_ROUTE_FAILED;
    return alert.finding().type() == failed
        && Stream.of(routeId, RouteStatus.ALL, RouteStatus.UNNAMED)
            .anyMatch(
                id ->
                    AlertSubject.of(alert.scope())
                        .withPart(id)
                        .key(failed, alert.scope())
                        .equals(alert.key()));
  }

  /**
   * A first filter, which does not need to know which conditions are open on the route. Any may be,
   * since the route may have had a wider filter.
   */
  boolean mayWant(Alert alert) {
    return alert.state() == Alert.State.RESOLVED || takes(alert) || acknowledges(alert);
  }

  /**
   * Those of the envelopes to send, in order. {@code openKeys} are open on the route before them.
   */
  List<Envelope> wanted(List<Envelope> waiting, Set<String> openKeys) {
    var open = new HashSet<>(openKeys);
    var wanted = new ArrayList<Envelope>();
    var seenIds = new HashSet<String>();
    // Sort by sequence: another version may have stored a firing at a position after its end.
    for (Envelope envelope :
        waiting.stream().sorted(Comparator.comparing(Envelope::sequence)).toList()) {
      Alert alert = envelope.alert();
      // A copying that was cut short is done again, and another version may use another position.
      if (!seenIds.add(alert.id())) {
        continue;
      }
      boolean isOpen = open.contains(alert.key());
      if (alert.state() == Alert.State.RESOLVED) {
        boolean asksForResolutions =
            route.match().lists("state", "resolved") && takes(alert) && !NoticeEnds.made(envelope);
        if (open.remove(alert.key()) || asksForResolutions) {
          wanted.add(envelope);
        }
      } else if (CatchUp.made(envelope)
          ? !isOpen && takes(alert)
          : takes(alert) || (isOpen && acknowledges(alert))) {
        wanted.add(envelope);
        if (alert.state() != Alert.State.NOTICE) {
          open.add(alert.key());
        }
      }
    }
    return wanted;
  }

  private boolean acknowledges(Alert alert) {
    return alert.reason() == HoldReason.ACKNOWLEDGED
        && RouteService.of(route).supportsAcknowledgements();
  }
}
