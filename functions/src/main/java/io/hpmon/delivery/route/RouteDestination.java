package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.LateAlerts;
import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.Publisher.Result.Refused.About;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.delivery.route.service.OpenOnRoute;
import io.hpmon.delivery.route.service.RouteService;
import io.hpmon.delivery.route.service.RouteService.Entry;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.support.Batches;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One route during one delivery: it makes the calls for its alerts, and records what they did. */
final class RouteDestination implements Destination {
  private static final int REFRESH_AT_ONCE = 50;

  /**
   * Alertmanager waits a little before it notifies. For this long an alert is sent again unchanged,
   * so that the notification has the title that was first sent.
   */
  private static final Duration JUST_SENT = Duration.ofMinutes(4);

  private final Route route;
  private final RouteService service;
  private final RouteSelection selection;
  private final RouteClient client;
  private final StoredConditions stored;
  private final OpenAlerts open;
  private final Retries retries;
  private final ZoneId zone;
  private final Time time;

  /** By incident, the result of an alert that was not accepted in this delivery. */
  private final Map<String, Result> failureByIncident = new HashMap<>();

  RouteDestination(
      Route route,
      String routeId,
      RouteClient client,
      RouteStore routeStore,
      ZoneId zone,
      Time time) {
    this.route = route;
    this.service = RouteService.of(route);
    this.selection = new RouteSelection(route, routeId);
    this.client = client;
    this.stored = new StoredConditions(routeStore);
    this.open = new OpenAlerts(routeStore, routeId, service, stored);
    this.retries = new Retries(service);
    this.zone = zone;
    this.time = time;
  }

  @Override
  public String id() {
    return "route " + route.name();
  }

  @Override
  public List<Envelope> wanted(List<Envelope> waiting) {
    List<Envelope> own =
        waiting.stream()
            .flatMap(
                envelope ->
                    OwnNews.digestFor(route, envelope.alert(), zone).map(envelope::with).stream())
            .toList();
    return own.isEmpty() ? own : selection.wanted(own, open.byKey().keySet());
  }

  @Override
  public List<Envelope> due(List<Envelope> waiting, Instant now) {
    return service.due(
        waiting.stream().filter(envelope -> !NoticeEnds.notDue(envelope, now)).toList(), now);
  }

  @Override
  public List<List<Envelope>> group(List<Envelope> waiting) {
    return retries.group(waiting);
  }

  @Override
  public boolean limitReached() {
    return client.limitReached();
  }

  @Override
  public PreparedCall pack(List<Alert> alerts) {
    if (alerts.stream().anyMatch(this::mustWait)) {
      var refusal = new Result.Refused("it waits for an alert that was refused", About.ENTRY);
      return new PreparedCall(
          true,
          () -> {
            recordFailure(alerts, refusal);
            return Collections.nCopies(alerts.size(), refusal);
          });
    }
    // This reads the table, which may fail. Later alerts must not then close the incident without
    // these.
    try {
      List<Alert> own =
          alerts.stream().map(alert -> OwnNews.stillOpenFor(route, alert, stored, zone)).toList();
      List<Entry> entries =
          LateAlerts.restated(own, time.now(), zone).stream().map(open::entry).toList();
      List<Object> bodies = service.bodies(entries, time.now(), zone);
      // An alert's calls stay together, or an incident could be left resolved until the next poll.
      return new PreparedCall(
          !bodies.isEmpty() || alerts.size() == 1,
          () ->
              client.reserve(bodies.size())
                  ? Collections.nCopies(alerts.size(), send(own, bodies))
                  : List.of());
    } catch (RuntimeException e) {
      ErrorLog.log("preparing a call to " + id(), e);
      recordFailure(alerts, new Result.Refused(ErrorLog.reason(e)));
      throw e;
    }
  }

  /** The envelopes to store again, so that later polls try them after the others. */
  List<Envelope> refused() {
    return retries.toStore();
  }

  /** Resends the conditions that are open on the route and in the monitor. Returns any error. */
  Optional<String> refresh(Deadline deadline) {
    var entries = new ArrayList<Entry>();
    for (OpenOnRoute sent : open.byKey().values()) {
      stored
          .open(sent.alert())
          .ifPresent(condition -> entries.add(new Entry(upToDate(sent.alert(), condition), sent)));
    }
    for (List<Entry> batch : Batches.of(entries, REFRESH_AT_ONCE)) {
      Result result =
          deadline.passed()
              ? new Result.Unsure("it is too slow")
              : client.post(service.bodies(batch, time.now(), zone)).result();
      if (!(result instanceof Result.Accepted)) {
        return Optional.of(result.reason());
      }
    }
    return Optional.empty();
  }

  private Result send(List<Alert> alerts, List<Object> bodies) {
    // This is the result if the call cannot be recorded in the table.
    Result result = new Result.Unsure("it was not recorded");
    try {
      RouteClient.Answer answer = client.post(bodies);
      if (answer.result() instanceof Result.Accepted) {
        open.recordAccepted(alerts, time.now());
        retries.accepted(alerts);
      } else if (answer.mayBeAboutTheAlerts()) {
        retries.refused(
            alerts,
            answer.result() instanceof Result.Refused refused && refused.about() == About.CONTENT);
      }
      result = answer.result();
      return result;
    } finally {
      if (!(result instanceof Result.Accepted)) {
        recordFailure(alerts, result);
      }
    }
  }

  private void recordFailure(List<Alert> alerts, Result result) {
    for (Alert alert : alerts) {
      if (!service.incidentOf(alert).equals(alert.key())) {
        failureByIncident.merge(
            service.incidentOf(alert),
            result,
            (earlier, later) -> earlier instanceof Result.Unsure ? earlier : later);
      }
    }
  }

  /**
   * After a call without an answer, the state of the incident at the service is unknown, so all its
   * alerts wait. After a refusal, another alert may still page, but none may acknowledge or close
   * the incident before the refused alert is sent.
   */
  private boolean mustWait(Alert alert) {
    Result earlier = failureByIncident.get(service.incidentOf(alert));
    return earlier instanceof Result.Unsure
        || (earlier != null && alert.quiets())
        || retries.mustWait(alert);
  }

  /** The sent alert with the latest numbers. Its severity is a label, and so must not change. */
  private Alert upToDate(Alert sent, OpenCondition condition) {
    Finding latest = condition.finding();
    Finding old = sent.finding();
    if (latest.title().equals(old.title()) && time.now().isBefore(sent.time().plus(JUST_SENT))) {
      return sent;
    }
    return sent.with(
        old.reworded(condition.headline(), latest.summary(), old.nextSteps(), latest.details()));
  }
}
