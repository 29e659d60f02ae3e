package io.hpmon.simulation;

import static io.hpmon.simulation.Referee.require;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.model.triage.Attention;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks that nothing is lost: each event becomes exactly one alert, and each held alert is in
 * exactly one digest. It also counts how often each {@link RequiredScenario} occurred.
 */
final class Coverage {
  private static final Pattern HELD_BACK = Pattern.compile("(\\d+) alerts? held back");

  /** The events that are stored and have no alert yet, as "type instance time". */
  private final List<String> events = new ArrayList<>();

  /** By id, the alerts that are held and in no digest yet. */
  private final Map<String, Alert> held = new LinkedHashMap<>();

  int digested;
  final Map<RequiredScenario, Integer> scenarios = new EnumMap<>(RequiredScenario.class);

  static boolean comesFromAnEvent(Alert alert) {
    AlertType type = alert.finding().type();
    return type == AlertType.NODE_UNHEALTHY || type == AlertType.CLUSTER_ERROR;
  }

  void count(RequiredScenario scenario, boolean occurs) {
    scenarios.merge(scenario, occurs ? 1 : 0, Integer::sum);
  }

  void received(PendingEvent event) {
    events.add(
        event.node() != null
            ? name(AlertType.NODE_UNHEALTHY, event.node().instanceId(), event.at())
            : name(AlertType.CLUSTER_ERROR, event.failure().instanceId(), event.at()));
  }

  void stored(Alert alert) {
    count(RequiredScenario.ROUTE_FAILED, alert.finding().type() == AlertType.MONITOR_ROUTE_FAILED);
    count(
        RequiredScenario.ROUTE_MISCONFIGURED,
        alert.finding().type() == AlertType.MONITOR_MISCONFIGURED);
    if (comesFromAnEvent(alert)) {
      Finding finding = alert.finding();
      require(
          events.remove(name(finding.type(), finding.details().get("instanceId"), alert.time())),
          "an alert without an event of its own",
          alert);
    }
    require(
        alert.silenced() == (alert.attention() == Attention.NONE),
        "silenced, or reaching nobody, but not both",
        alert);
    if (alert.attention() == Attention.DIGEST) {
      held.put(alert.id(), alert);
    }
  }

  /**
   * People read the title, so its count must equal the number of held alerts that the digest covers
   * in the store.
   */
  void checkDigest(Alert digest, List<Alert> covered) {
    covered.forEach(alert -> require(held.remove(alert.id()) != null, "in two digests", alert));
    Matcher count = HELD_BACK.matcher(digest.finding().title());
    require(
        (count.find() ? Integer.parseInt(count.group(1)) : 0) == covered.size(),
        "a digest miscounts what it covers",
        digest);
    require(digest.attention().told(), "a digest that is not told", digest);
    digested += covered.size();
  }

  /** Call it after a poll and a digest that had no faults. */
  void checkNothingIsLeft() {
    if (!events.isEmpty()) {
      throw new AssertionError("an event never became an alert: " + events.get(0));
    }
    held.values().forEach(alert -> require(false, "in no digest", alert));
  }

  private static String name(AlertType type, Object instanceId, Instant time) {
    return type.label() + " " + instanceId + " " + time;
  }
}
