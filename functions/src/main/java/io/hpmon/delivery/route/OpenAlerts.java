package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.route.service.OpenOnRoute;
import io.hpmon.delivery.route.service.RouteService;
import io.hpmon.model.Alert;
import io.hpmon.model.triage.HoldReason;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is open on one route, during one delivery. It is read when it is first needed. */
final class OpenAlerts {
  private final RouteStore routeStore;
  private final String routeId;
  private final RouteService service;
  private final StoredConditions stored;
  private @Nullable Map<String, OpenOnRoute> byKey;

  OpenAlerts(RouteStore routeStore, String routeId, RouteService service, StoredConditions stored) {
    this.routeStore = routeStore;
    this.routeId = routeId;
    this.service = service;
    this.stored = stored;
  }

  Map<String, OpenOnRoute> byKey() {
    if (byKey == null) {
      var read = new TreeMap<String, OpenOnRoute>();
      routeStore.opened(routeId).forEach(open -> read.put(open.alert().key(), open));
      byKey = read;
    }
    return byKey;
  }

  RouteService.Entry entry(Alert alert) {
    return new RouteService.Entry(alert, byKey().get(alert.key()), othersInIncident(alert));
  }

  /** Call it before the alerts are marked sent, so that a crash can only repeat them. */
  void recordAccepted(List<Alert> alerts, Instant now) {
    var changed = new LinkedHashMap<String, OpenOnRoute>();
    var closed = new HashSet<String>();
    var ends = new ArrayList<Envelope>();
    for (Alert alert : alerts) {
      Optional<Duration> lifetime =
          alert.state() == Alert.State.NOTICE ? service.resolvesAfter(alert) : Optional.empty();
      lifetime.ifPresent(
          length -> ends.add(NoticeEnds.of(Lane.route(routeId), alert, now.plus(length))));
      if (alert.state() == Alert.State.RESOLVED) {
        changed.remove(alert.key());
        closed.add(alert.key());
      } else if (alert.state() != Alert.State.NOTICE || lifetime.isPresent()) {
        OpenOnRoute before = closed.remove(alert.key()) ? null : byKey().get(alert.key());
        changed.put(alert.key(), OpenOnRoute.after(before, alert));
      }
    }
    routeStore.track(routeId, changed.values(), closed);
    byKey().keySet().removeAll(closed);
    byKey().putAll(changed);
    routeStore.put(ends);
  }

  /**
   * The other open conditions in the alert's incident. A condition whose resolution will never be
   * sent, because its state was lost, is left out so that it cannot keep the incident open.
   */
  private List<OpenOnRoute> othersInIncident(Alert alert) {
    String incident = service.incidentOf(alert);
    if (incident.equals(alert.key())) {
      return List.of();
    }
    return byKey().values().stream()
        .filter(other -> !other.alert().key().equals(alert.key()))
        .filter(other -> service.incidentOf(other.alert()).equals(incident))
        // A lost condition still counts if it was acknowledged, since the incident then is too.
        .filter(
            other ->
                !stored.lost(other.alert())
                    || (alert.state() != Alert.State.RESOLVED
                        && other.alert().reason() == HoldReason.ACKNOWLEDGED))
        .toList();
  }
}
