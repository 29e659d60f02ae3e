package io.hpmon.simulation;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Watches what is stored and what SNS accepts, and fails on the first broken guarantee. */
final class Referee {
  private static final Pattern ID =
      Pattern.compile("(?:\"id\":\"|\nAlert: +\\S+ |\n  Alert )([0-9a-f]{32})");

  private record Stored(Alert alert, int readFrom) {}

  private final Truth truth;
  private final Map<String, Alert> byId = new HashMap<>();
  private final Map<String, Stored> lastOfKey = new HashMap<>();

  /** By topic and key: the ids that are stored and were never accepted, oldest first. */
  private final Map<String, Deque<String>> due = new TreeMap<>();

  private final Map<String, String> lastAccepted = new HashMap<>();

  /** By topic and id: acceptances that a fault hid from the sender. */
  private final Map<String, Integer> hidden = new HashMap<>();

  int alerts;
  int duplicates;

  Referee(Truth truth) {
    this.truth = truth;
  }

  /** {@code readFrom} is the truth's tick when the invocation began. */
  void stored(Alert alert, int readFrom) {
    alerts++;
    require(byId.put(alert.id(), alert) == null, "two alerts have one id", alert);
    Stored previous = lastOfKey.put(alert.key(), new Stored(alert, readFrom));
    grounded(alert, readFrom);
    noRepeat(alert, previous);
    for (Topic topic : List.of(Topic.EVENT, Topic.MAIL)) {
      due.computeIfAbsent(topic + " " + alert.key(), unused -> new ArrayDeque<>()).add(alert.id());
    }
  }

  /** Returns "topic id" for each alert in the message. */
  List<String> accepted(Topic topic, Message message) {
    var ids = new ArrayList<String>();
    ID.matcher(message.body()).results().forEach(match -> ids.add(match.group(1)));
    // Within a mail, alerts that are spelt out come after the list.
    ids.sort(Comparator.comparing(id -> indexInQueue(topic, id)));
    for (String id : ids) {
      Alert alert = byId.get(id);
      Deque<String> queue = due.get(topic + " " + alert.key());
      if (queue.contains(id)) {
        require(queue.removeFirst().equals(id), "out of order", alert);
      } else {
        duplicates++;
        require(
            hidden.merge(topic + " " + id, -1, Integer::sum) >= 0,
            "a duplicate without a hidden acceptance",
            alert);
      }
      lastAccepted.put(topic + " " + alert.key(), id);
    }
    return ids.stream().map(id -> topic + " " + id).toList();
  }

  void hide(Collection<String> acceptances) {
    acceptances.forEach(acceptance -> hidden.merge(acceptance, 1, Integer::sum));
  }

  void allDelivered() {
    due.values()
        .forEach(queue -> require(queue.isEmpty(), "never delivered", byId.get(queue.peek())));
    lastOfKey.forEach(
        (key, last) ->
            require(
                last.alert().id().equals(lastAccepted.get(Topic.EVENT + " " + key)),
                "an old message had the last word",
                last.alert()));
  }

  /** What a subscriber believes to be open, as "type subject". */
  Set<String> believedOpen() {
    return lastOfKey.values().stream()
        .map(Stored::alert)
        .filter(
            alert -> alert.state() == Alert.State.FIRING || alert.state() == Alert.State.REMINDER)
        .map(alert -> alert.finding().type().label() + " " + alert.finding().subject())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private int indexInQueue(Topic topic, String id) {
    return new ArrayList<>(due.get(topic + " " + byId.get(id).key())).indexOf(id);
  }

  private void grounded(Alert alert, int since) {
    String type = alert.finding().type().label();
    String arn = alert.finding().subject();
    boolean resolved = alert.state() == Alert.State.RESOLVED;
    if (type.endsWith(".deleted") || type.equals("plan.removed")) {
      require(truth.was(arn, "gone", since), "a deletion that did not happen", alert);
    } else if (type.endsWith(".failed") && resolved) {
      require(
          truth.was(arn, "well", since) || truth.was(arn, "gone", since),
          "resolved while it was not",
          alert);
    } else if (type.endsWith(".failed") && alert.state() == Alert.State.FIRING) {
      require(truth.was(arn, "failed", since), "a failure that did not happen", alert);
    } else if (type.equals("reservation.expiring") && resolved) {
      String plan = (String) alert.finding().details().get("planArn");
      Instant end = Instant.parse((String) alert.finding().details().get("endTime"));
      boolean grounded =
          switch ((String) alert.finding().details().get("outcome")) {
            case "gone" -> truth.was(plan, "gone", since);
            case "expired" -> !alert.time().isBefore(end);
            default -> !truth.endOf(plan).isBefore(end);
          };
      require(grounded, "a countdown ended without cause", alert);
    }
  }

  private void noRepeat(Alert alert, Stored previous) {
    Alert before = previous == null ? null : previous.alert();
    if (alert.state() == Alert.State.RESOLVED || alert.state() == Alert.State.REMINDER) {
      require(before != null && before.state() != Alert.State.RESOLVED, "follows no firing", alert);
    } else if (alert.finding().type() == AlertType.NODE_UNHEALTHY) {
      require(
          before == null || Duration.between(before.time(), alert.time()).toMinutes() >= 10,
          "a repeated event",
          alert);
    } else if (before != null
        && before.state() == alert.state()
        && before.finding().details().equals(alert.finding().details())) {
      String arn =
          (String) alert.finding().details().getOrDefault("planArn", alert.finding().subject());
      require(truth.changedSince(arn, previous.readFrom()), "a repeat", alert);
    }
  }

  private static void require(boolean holds, String otherwise, Alert alert) {
    if (!holds) {
      throw new AssertionError(otherwise + ": " + alert.state() + " " + alert.key());
    }
  }
}
