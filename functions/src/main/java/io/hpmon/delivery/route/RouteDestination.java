package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Opened;
import io.hpmon.model.Reason;
import io.hpmon.model.Scope;
import io.hpmon.support.Batches;
import io.hpmon.support.Deadline;
import io.hpmon.support.Time;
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
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One route during one turn. It keeps track of what is open there, so that a resolution goes
 * wherever its firing went, and nowhere else.
 */
final class RouteDestination implements Destination {
  private static final int REFRESH_AT_ONCE = 50;

  private final Route route;
  private final Service service;
  private final Caller caller;
  private final RouteBook book;
  private final ZoneId zone;
  private final Time time;

  /** By key. Read when it is first needed. */
  private @Nullable Map<String, Opened> opened;

  RouteDestination(Route route, Caller caller, RouteBook book, ZoneId zone, Time time) {
    this.route = route;
    this.service = route.service();
    this.caller = caller;
    this.book = book;
    this.zone = zone;
    this.time = time;
  }

  @Override
  public String id() {
    return "route " + route.name();
  }

  @Override
  public Optional<String> laneFor(Alert alert) {
    return mayWant(route, alert) ? Optional.of(Lane.route(route.name()).name()) : Optional.empty();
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
  public boolean spent() {
    return caller.spent();
  }

  @Override
  public Parcel pack(List<Alert> alerts) {
    List<Object> bodies =
        service.bodies(
            alerts.stream()
                .map(alert -> new Service.Entry(alert, opened().get(alert.key())))
                .toList(),
            time.now(),
            zone);
    return new Parcel(
        !bodies.isEmpty(),
        () -> {
          Result result = caller.post(bodies);
          if (result instanceof Result.Accepted) {
            track(alerts);
          }
          return Collections.nCopies(alerts.size(), result);
        });
  }

  /** Sends again what is open both there and here. Empty if it was all taken, and else why not. */
  Optional<String> refresh(Deadline deadline) {
    var openHere = new HashMap<Scope, Set<String>>();
    List<Service.Entry> entries =
        opened().values().stream()
            .filter(
                one ->
                    openHere
                        .computeIfAbsent(one.alert().scope(), book::openKeys)
                        .contains(one.alert().key()))
            .map(one -> new Service.Entry(one.alert(), one))
            .toList();
    for (List<Service.Entry> batch : Batches.of(entries, REFRESH_AT_ONCE)) {
      Result result =
          deadline.passed()
              ? new Result.Unsure("it is too slow")
              : caller.post(service.bodies(batch, time.now(), zone));
      if (!(result instanceof Result.Accepted)) {
        return Optional.of(
            result instanceof Result.Refused refused
                ? refused.reason()
                : ((Result.Unsure) result).reason());
      }
    }
    return Optional.empty();
  }

  /** Before the alerts are marked sent, so that a crash can only repeat them. */
  private void track(List<Alert> alerts) {
    var changed = new LinkedHashMap<String, Opened>();
    var closed = new HashSet<String>();
    for (Alert alert : alerts) {
      if (opens(alert)) {
        changed.put(
            alert.key(),
            new Opened(
                alert,
                new Service.Entry(
                        alert, closed.remove(alert.key()) ? null : opened().get(alert.key()))
                    .since()));
      } else if (alert.state() == Alert.State.RESOLVED) {
        changed.remove(alert.key());
        closed.add(alert.key());
      }
    }
    book.track(route.name(), changed.values(), closed);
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

  private static boolean acknowledges(Service service, Alert alert) {
    return service.hearsOfAcknowledgements() && alert.reason() == Reason.ACKNOWLEDGED;
  }

  private Map<String, Opened> opened() {
    if (opened == null) {
      opened =
          book.opened(route.name()).stream()
              .collect(
                  Collectors.toMap(
                      one -> one.alert().key(), one -> one, (one, other) -> other, TreeMap::new));
    }
    return opened;
  }
}
