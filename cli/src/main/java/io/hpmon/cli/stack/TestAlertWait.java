package io.hpmon.cli.stack;

import io.hpmon.cli.source.Problem;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Alert;
import io.hpmon.model.Words;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Follows a test alert through the outbox, to learn which destinations accept it. */
final class TestAlertWait {
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);

  private final MonitorStore store;
  private final Alert alert;
  private final Consumer<String> progress;

  /** The alert has this position in every lane. */
  private final String position;

  /** The names of the destinations for which the alert is known to have waited. */
  private final Set<String> expected = new TreeSet<>();

  private final Map<Lane, RouteStatus> routes = new LinkedHashMap<>();

  TestAlertWait(MonitorStore store, Routing routing, Alert alert, Consumer<String> progress) {
    this.store = store;
    this.alert = alert;
    this.progress = progress;
    List<Envelope> posted = Envelope.ofNotice(alert, routing);
    this.position = posted.get(0).position();
    posted.stream()
        .map(Envelope::lane)
        .filter(lane -> !lane.equals(Lane.ROUTES))
        .forEach(lane -> expected.add(name(lane.destination())));
  }

  /** Returns the destinations that accepted it. Throws if any of those it waited for did not. */
  List<String> until(Deadline deadline) {
    String said = "";
    for (List<String> waiting = waiting(); !waiting.isEmpty(); waiting = waiting()) {
      String names = Words.list(waiting);
      if (deadline.passed()) {
        throw new Problem(
            "the test alert still waits for "
                + names
                + acceptedSoFar()
                + ": run hpmon doctor to see why");
      } else if (!names.equals(said)) {
        progress.accept("Waiting for " + names + "...");
        said = names;
      }
      deadline.time().sleep(CHECK_INTERVAL);
    }
    List<String> accepted = accepted();
    List<String> missing = expected.stream().filter(name -> !accepted.contains(name)).toList();
    if (!missing.isEmpty()) {
      throw new Problem(
          "the test alert has left the outbox with no record that "
              + Words.list(missing)
              + " accepted it"
              + acceptedSoFar()
              + ". Either it was dropped, or the stack is older than this hpmon");
    }
    return accepted;
  }

  /**
   * The inbox of the routes is read before their lanes, since the alert moves in that direction.
   */
  private List<String> waiting() {
    store.routeStore().statuses().forEach(status -> routes.put(Lane.route(status.id()), status));
    var waiting = new ArrayList<String>();
    for (Optional<Lane> next = store.nextLane(null);
        next.isPresent();
        next = store.nextLane(next.get())) {
      if (waitsIn(next.get())) {
        waiting.add(describe(next.get()));
      }
    }
    return waiting;
  }

  /**
   * Reads from just before the alert's position, so that a backlog ahead of it does not hide it.
   */
  private boolean waitsIn(Lane lane) {
    return store.waiting(lane, position.substring(0, position.length() - 1), 1).stream()
        .anyMatch(envelope -> envelope.alert().id().equals(alert.id()));
  }

  private String describe(Lane lane) {
    if (!lane.destination().equals(Lane.ROUTES.destination())) {
      return name(lane.destination());
    }
    RouteStatus status = routes.get(lane.equals(Lane.ROUTES) ? Lane.route(RouteStatus.ALL) : lane);
    String error =
        status == null || status.failingSince() == null ? "" : " (" + status.error() + ")";
    if (status == null || lane.equals(Lane.ROUTES)) {
      return "the routes" + error;
    }

    expected.add("route " + status.route());
    return "route " + status.route() + error;
  }

  private List<String> accepted() {
    return store.acceptedBy(alert).stream().map(TestAlertWait::name).sorted().toList();
  }

  private String acceptedSoFar() {
    List<String> accepted = accepted();
    return accepted.isEmpty() ? "" : "; only " + Words.list(accepted) + " accepted it";
  }

  /** Topics are called by their logical ids. */
  private static String name(String destination) {
    return switch (destination) {
      case "EVENT" -> "EventTopic";
      case "MAIL" -> "AlertTopic";
      case "CHAT" -> "ChatTopic";
      default -> destination;
    };
  }
}
