package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.LateAlerts;
import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.Publisher.Result.Refused.About;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.delivery.route.RouteService.Entry;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.support.Batches;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One route during one delivery. It records which conditions are open on the route, so that a
 * resolution goes to each route that got the firing, and to no other.
 */
final class RouteDestination implements Destination {
  private static final int REFRESH_AT_ONCE = 50;

  /**
   * Alertmanager waits a little before it notifies. For this long an alert is sent again unchanged,
   * so that the notification has the title that was first sent.
   */
  private static final Duration JUST_SENT = Duration.ofMinutes(4);

  private final Route route;
  private final RouteService service;
  private final RouteClient client;
  private final RouteStore routeStore;
  private final ZoneId zone;
  private final Time time;

  /** False in a local run, whose route of this name may match less than the deployed one. */
  private final boolean mayDrop;

  /** The conditions that are open on the route, by key. They are read when first needed. */
  private @Nullable Map<String, OpenOnRoute> opened;

  private final StoredConditions stored;

  /** By incident, the result of an alert that was not accepted in this delivery. */
  private final Map<String, Result> failureByIncident = new HashMap<>();

  RouteDestination(
      Route route, RouteClient client, RouteStore routeStore, RouteRelay.Setup setup, Time time) {
    this.mayDrop = setup.deployed();
    this.route = route;
    this.service = route.service();
    this.client = client;
    this.routeStore = routeStore;
    this.stored = new StoredConditions(routeStore);
    this.zone = setup.zone();
    this.time = time;
  }

  @Override
  public String id() {
    return "route " + route.name();
  }

  /** A first filter, which does not need to know which conditions are open on the route. */
  static boolean mayWant(Route route, Alert alert) {
    if (alert.state() == Alert.State.RESOLVED) {
      return alert.attention().told()
          || route.match().lists("attention", "digest")
          || route.match().lists("attention", "none");
    }
    return route.takes(alert) || acknowledges(route.service(), alert);
  }

  @Override
  public List<Envelope> wanted(List<Envelope> waiting) {
    return mayDrop ? matching(waiting) : waiting;
  }

  private List<Envelope> matching(List<Envelope> waiting) {
    var open = new HashSet<>(opened().keySet());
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
      boolean wants =
          alert.state() == Alert.State.RESOLVED
              ? open.remove(alert.key())
                  || (route.match().lists("state", "resolved")
                      && route.takes(alert)
                      && alert.finding().type() != AlertType.MONITOR_TEST)
              : route.takes(alert) || (open.contains(alert.key()) && acknowledges(service, alert));
      if (wants) {
        wanted.add(envelope);
      }
      if (wants && opens(alert)) {
        open.add(alert.key());
      }
    }
    return wanted;
  }

  /** A test alert's resolution waits for the next poll, so that the pager has time to ring. */
  @Override
  public List<Envelope> due(List<Envelope> waiting, Instant now) {
    return service.due(
        (mayDrop ? waiting : matching(waiting))
            .stream().filter(envelope -> !endsUnsentTest(envelope.alert())).toList(),
        now);
  }

  private boolean endsUnsentTest(Alert alert) {
    return alert.finding().type() == AlertType.MONITOR_TEST
        && alert.state() == Alert.State.RESOLVED
        && !opened().containsKey(alert.key());
  }

  @Override
  public List<List<Envelope>> group(List<Envelope> waiting) {
    return service.group(waiting);
  }

  @Override
  public boolean limitReached() {
    return client.limitReached();
  }

  @Override
  public PreparedCall pack(List<Alert> alerts) {
    if (alerts.stream().anyMatch(this::mustWait)) {
      var refusal =
          new Result.Refused("it waits for an earlier alert of its incident", About.ENTRY);
      return PreparedCall.answering(alerts.size(), refusal);
    }
    List<Object> bodies = bodies(alerts);
    // An alert's calls stay together, or an incident could be left resolved until the next poll.
    return new PreparedCall(
        !bodies.isEmpty() || alerts.size() == 1,
        () ->
            client.reserve(bodies.size())
                ? Collections.nCopies(alerts.size(), send(alerts, bodies))
                : List.of());
  }

  /**
   * Reads the table, which may fail. Later alerts must not then close the incident without these.
   */
  private List<Object> bodies(List<Alert> alerts) {
    try {
      List<Entry> entries =
          LateAlerts.restated(alerts, time.now(), zone).stream()
              .map(alert -> new Entry(alert, opened().get(alert.key()), othersInIncident(alert)))
              .toList();
      return service.bodies(entries, time.now(), zone);
    } catch (RuntimeException e) {
      ErrorLog.log("preparing a call to " + id(), e);
      recordFailure(alerts, new Result.Refused(ErrorLog.reason(e)));
      throw e;
    }
  }

  private void recordFailure(List<Alert> alerts, Result result) {
    alerts.stream()
        .filter(this::sharesAnIncident)
        .forEach(alert -> failureByIncident.put(service.incidentOf(alert), result));
  }

  private Result send(List<Alert> alerts, List<Object> bodies) {
    // This is the result if the call cannot be recorded in the table.
    Result result = new Result.Unsure("it was not recorded");
    try {
      Result reply = client.post(bodies);
      if (reply instanceof Result.Accepted) {
        track(alerts);
      }
      result = reply;
      return result;
    } finally {
      if (!(result instanceof Result.Accepted)) {
        recordFailure(alerts, result);
      }
    }
  }

  /** Resends the conditions that are open on the route and in the monitor. Returns any error. */
  Optional<String> refresh(Deadline deadline) {
    var entries = new ArrayList<Entry>();
    for (OpenOnRoute sent : opened().values()) {
      stored
          .open(sent.alert())
          .ifPresent(open -> entries.add(new Entry(upToDate(sent.alert(), open), sent)));
    }
    for (List<Entry> batch : Batches.of(entries, REFRESH_AT_ONCE)) {
      Result result =
          deadline.passed()
              ? new Result.Unsure("it is too slow")
              : client.post(service.bodies(batch, time.now(), zone));
      if (!(result instanceof Result.Accepted)) {
        return Optional.of(result.reason());
      }
    }
    return Optional.empty();
  }

  private boolean sharesAnIncident(Alert alert) {
    return !service.incidentOf(alert).equals(alert.key());
  }

  /**
   * After a call without an answer, the state of the incident at the service is unknown, so all its
   * alerts wait. After a refusal, another alert may still page, but none may acknowledge or close
   * the incident before the refused alert is sent.
   */
  private boolean mustWait(Alert alert) {
    Result earlier = failureByIncident.get(service.incidentOf(alert));
    return earlier instanceof Result.Unsure
        || (earlier != null
            && (alert.state() == Alert.State.RESOLVED
                || alert.reason() == HoldReason.ACKNOWLEDGED));
  }

  /** The sent alert with the latest numbers. Its severity is a label, and so must not change. */
  private Alert upToDate(Alert sent, OpenCondition open) {
    Finding latest = open.finding();
    Finding old = sent.finding();
    if (latest.title().equals(old.title()) && time.now().isBefore(sent.time().plus(JUST_SENT))) {
      return sent;
    }
    return sent.with(
        old.reworded(open.headline(), latest.summary(), old.nextSteps(), latest.details()));
  }

  /**
   * The other open conditions in the alert's incident. A condition whose resolution will never be
   * sent, because its state was lost, is left out so that it cannot keep the incident open.
   */
  private List<OpenOnRoute> othersInIncident(Alert alert) {
    if (!sharesAnIncident(alert)) {
      return List.of();
    }
    String incident = service.incidentOf(alert);
    return opened().values().stream()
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

  /** Records what is open before the alerts are marked sent, so a crash can only repeat them. */
  private void track(List<Alert> alerts) {
    var changed = new LinkedHashMap<String, OpenOnRoute>();
    var closed = new HashSet<String>();
    for (Alert alert : alerts) {
      if (opens(alert)) {
        OpenOnRoute before = closed.remove(alert.key()) ? null : opened().get(alert.key());
        changed.put(alert.key(), new OpenOnRoute(alert, new Entry(alert, before).since()));
      } else if (alert.state() == Alert.State.RESOLVED) {
        changed.remove(alert.key());
        closed.add(alert.key());
      }
    }
    routeStore.track(route.name(), changed.values(), closed);
    opened().keySet().removeAll(closed);
    opened().putAll(changed);
  }

  private boolean opens(Alert alert) {
    return switch (alert.state()) {
      case FIRING, REMINDER -> true;
      case NOTICE -> alert.finding().type() == AlertType.MONITOR_TEST && service.keepsOpen();
      case RESOLVED -> false;
    };
  }

  private static boolean acknowledges(RouteService service, Alert alert) {
    return service.supportsAcknowledgements() && alert.reason() == HoldReason.ACKNOWLEDGED;
  }

  private Map<String, OpenOnRoute> opened() {
    if (opened == null) {
      var byKey = new TreeMap<String, OpenOnRoute>();
      routeStore.opened(route.name()).forEach(open -> byKey.put(open.alert().key(), open));
      opened = byKey;
    }
    return opened;
  }
}
