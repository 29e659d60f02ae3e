package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.support.Batches;
import io.hpmon.support.Deadline;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One route during one turn. It keeps track of what is open there, so that a resolution goes
 * wherever its firing went, and nowhere else.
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

  /** By key. Read when it is first needed. */
  private @Nullable Map<String, OpenOnRoute> opened;

  private final StoredConditions here;

  /** By incident, what came of an alert that was not taken in this turn. */
  private final Map<String, Result> notTaken = new HashMap<>();

  RouteDestination(Route route, RouteClient client, RouteStore routeStore, ZoneId zone, Time time) {
    this.route = route;
    this.service = route.service();
    this.client = client;
    this.routeStore = routeStore;
    this.here = new StoredConditions(routeStore);
    this.zone = zone;
    this.time = time;
  }

  @Override
  public String id() {
    return "route " + route.name();
  }

  /** All that can be told without knowing what is open there. */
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
    var open = new HashSet<>(opened().keySet());
    var wanted = new ArrayList<Envelope>();
    // Not by position: another version may have given a firing less urgency than its end has.
    for (Envelope envelope :
        waiting.stream().sorted(Comparator.comparing(Envelope::sequence)).toList()) {
      Alert alert = envelope.alert();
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

  /** A test alert's end waits for the next poll, so that it has time to ring. */
  @Override
  public List<Envelope> due(List<Envelope> waiting, Instant now) {
    return service.due(
        waiting.stream()
            .filter(
                envelope ->
                    envelope.alert().finding().type() != AlertType.MONITOR_TEST
                        || envelope.alert().state() != Alert.State.RESOLVED
                        || opened().containsKey(envelope.alert().key()))
            .toList(),
        now);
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
      return PreparedCall.answering(
          alerts.size(),
          new Result.Refused(
              "it waits for an earlier alert of its incident", Result.Refused.About.ENTRY));
    }
    List<Object> bodies =
        service.bodies(
            alerts.stream()
                .map(
                    alert ->
                        new RouteService.Entry(alert, opened().get(alert.key()), sharing(alert)))
                .toList(),
            time.now(),
            zone);
    return new PreparedCall(
        !bodies.isEmpty() || alerts.size() == 1,
        () -> Collections.nCopies(alerts.size(), send(alerts, bodies)));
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
      for (Alert alert : alerts) {
        if (sharesAnIncident(alert) && !(result instanceof Result.Accepted)) {
          notTaken.put(service.incidentOf(alert), result);
        }
      }
    }
  }

  /** Sends again what is open both there and here. Empty if it was all taken, and else why not. */
  Optional<String> refresh(Deadline deadline) {
    List<RouteService.Entry> entries =
        opened().values().stream()
            .flatMap(
                one ->
                    here.open(one.alert()).stream()
                        .map(open -> new RouteService.Entry(upToDate(one.alert(), open), one)))
            .toList();
    for (List<RouteService.Entry> batch : Batches.of(entries, REFRESH_AT_ONCE)) {
      Result result =
          deadline.passed()
              ? new Result.Unsure("it is too slow")
              : client.post(service.bodies(batch, time.now(), zone));
      if (!(result instanceof Result.Accepted)) {
        return Optional.of(
            result instanceof Result.Refused refused
                ? refused.reason()
                : ((Result.Unsure) result).reason());
      }
    }
    return Optional.empty();
  }

  private boolean sharesAnIncident(Alert alert) {
    return !service.incidentOf(alert).equals(alert.key());
  }

  /**
   * After a call without an answer, the incident's state there is not known, so all its alerts
   * wait. After a refusal, another may still page, but none may acknowledge or close the incident
   * ahead of the refused one.
   */
  private boolean mustWait(Alert alert) {
    Result earlier = notTaken.get(service.incidentOf(alert));
    return earlier instanceof Result.Unsure
        || (earlier != null
            && (alert.state() == Alert.State.RESOLVED
                || alert.reason() == HoldReason.ACKNOWLEDGED));
  }

  /** With the latest numbers. Its severity stays, since that is part of its identity there. */
  private Alert upToDate(Alert sent, OpenCondition open) {
    Finding latest = open.finding();
    boolean current =
        latest.title().equals(sent.finding().title())
            && time.now().isBefore(sent.time().plus(JUST_SENT));
    return current
        ? sent
        : sent.with(
            sent.finding()
                .reworded(
                    open.headline(),
                    latest.summary(),
                    sent.finding().nextSteps(),
                    latest.details()));
  }

  /**
   * The other conditions in the alert's incident. One whose end will never be sent, as when its
   * state was lost, must not keep the incident open.
   */
  private List<OpenOnRoute> sharing(Alert alert) {
    if (!sharesAnIncident(alert)) {
      return List.of();
    }
    String incident = service.incidentOf(alert);
    return opened().values().stream()
        .filter(
            other ->
                !other.alert().key().equals(alert.key())
                    && service.incidentOf(other.alert()).equals(incident))
        // A lost condition still counts if it was acknowledged, since the incident then is too.
        .filter(
            other ->
                !here.lost(other.alert())
                    || (alert.state() != Alert.State.RESOLVED
                        && other.alert().reason() == HoldReason.ACKNOWLEDGED))
        .toList();
  }

  /** Before the alerts are marked sent, so that a crash can only repeat them. */
  private void track(List<Alert> alerts) {
    var changed = new LinkedHashMap<String, OpenOnRoute>();
    var closed = new HashSet<String>();
    for (Alert alert : alerts) {
      if (opens(alert)) {
        changed.put(
            alert.key(),
            new OpenOnRoute(
                alert,
                new RouteService.Entry(
                        alert, closed.remove(alert.key()) ? null : opened().get(alert.key()))
                    .since()));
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
    return service.hearsOfAcknowledgements() && alert.reason() == HoldReason.ACKNOWLEDGED;
  }

  private Map<String, OpenOnRoute> opened() {
    if (opened == null) {
      opened =
          routeStore.opened(route.name()).stream()
              .collect(
                  Collectors.toMap(
                      one -> one.alert().key(), one -> one, (one, other) -> other, TreeMap::new));
    }
    return opened;
  }
}
