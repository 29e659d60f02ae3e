package io.hpmon.simulation;

import io.hpmon.delivery.Topic;
import io.hpmon.delivery.destination.Bursts;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.support.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Watches what is stored and what SNS and the routes accept, and fails on the first broken
 * guarantee.
 */
final class Referee {
  private record Stored(Alert alert, int readFrom) {}

  private record Queue(String destination, String key) {}

  private static final String EVENT = Topic.EVENT.name();

  private final Simulation world;
  private final Truth truth;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<String, Stored> lastOfKey = new HashMap<>();

  /** By key, with acknowledgements. */
  private final Map<String, Alert> lastStored = new HashMap<>();

  /** The alerts that are stored and were never accepted, oldest first. */
  private final Map<Queue, Deque<Alert>> due = new LinkedHashMap<>();

  private final Map<Queue, String> lastAccepted = new HashMap<>();

  /** As "destination id". */
  private final Set<String> everAccepted = new HashSet<>();

  /** By destination and id: acceptances that a fault hid from the sender. */
  private final Map<String, Integer> hidden = new HashMap<>();

  final List<Alert> unreadable = new ArrayList<>();
  final Coverage coverage = new Coverage();
  final Hearing hearing;
  final RouteReferee routing;
  final Losses losses;
  int alerts;
  int duplicates;

  Referee(Simulation world) {
    this.world = world;
    this.truth = world.truth;
    this.hearing = new Hearing(world);
    this.routing = new RouteReferee(world);
    this.losses = new Losses(world);
  }

  /** {@code readFrom} is the truth's tick when the invocation began. */
  void stored(Alert alert, int readFrom, boolean lagged) {
    number(alert);
    coverage.stored(alert);
    lastStored.put(alert.key(), alert);
    Stored previous = lastOfKey.put(alert.key(), new Stored(alert, readFrom));
    // A failure in an old listing may be news, but not if it is older than what was last said.
    Alert before = previous == null ? null : previous.alert();
    grounded(
        alert, before, readFrom, lagged ? (previous == null ? 0 : previous.readFrom()) : readFrom);
    forwards(alert, before);
    noRepeat(alert, previous);
    hearing.stored(alert);
    losses.stored(alert, readFrom);
    if (alert.finding().type() == AlertType.MONITOR_UNREADABLE) {
      unreadable.add(alert);
    }
    expect(EVENT, alert);
    expectByPeople(alert);
  }

  /** It says nothing of the resource, so later news is still compared with the last that did. */
  void storedAcknowledgement(Alert alert) {
    number(alert);
    coverage.stored(alert);
    hearing.acknowledged(alert);
    lastStored.put(alert.key(), alert);
    expect(EVENT, alert);
    expectByPeople(alert);
  }

  /** A digest goes to people only. */
  void storedDigest(Alert digest, List<Alert> covered) {
    number(digest);
    coverage.digest(digest, covered);
    expectByPeople(digest);
  }

  /** Whether it is one of the first {@code count} alerts. */
  boolean among(int count, Alert alert) {
    return numbers.get(alert.id()) < count;
  }

  /** With its state, the monitor lost what it had said of the resource. */
  void stateLost(String arn) {
    lastOfKey
        .values()
        .removeIf(
            last -> arn.equals(resourceOf(last.alert())) && !Coverage.ofAnEvent(last.alert()));
    hearing.stateLost(arn);
    losses.stateLost(arn);
    routing.stateLost(arn);
  }

  /** Returns "destination id", by which the acceptance can be hidden. */
  String accepted(String destination, Alert alert) {
    var queue = new Queue(destination, alert.key());
    String acceptance = destination + " " + alert.id();
    String at = " at " + destination;
    boolean first = everAccepted.add(acceptance);
    if (first) {
      Deque<Alert> waiting = due.getOrDefault(queue, new ArrayDeque<>());
      require(
          waiting.stream().anyMatch(one -> one.id().equals(alert.id())),
          "sent where it was not meant to go" + at,
          alert);
      require(waiting.removeFirst().id().equals(alert.id()), "out of order" + at, alert);
    } else {
      duplicates++;
      require(
          hidden.merge(acceptance, -1, Integer::sum) >= 0,
          "a duplicate without a hidden acceptance" + at,
          alert);
    }
    coverage.note(
        first ? Situation.ROUTED : Situation.ROUTED_TWICE, Services.ROUTES.contains(destination));
    lastAccepted.put(queue, alert.id());
    return acceptance;
  }

  /**
   * Whether the destination was offered an alert that still waits. A burst may not have been
   * offered yet, nor may a notice that the delivery itself raised.
   */
  boolean owes(String destination) {
    return due.entrySet().stream()
        .filter(queue -> queue.getKey().destination().equals(destination))
        .flatMap(queue -> queue.getValue().stream())
        .anyMatch(
            alert -> !alert.burst() && alert.finding().type() != AlertType.MONITOR_UNREADABLE);
  }

  void hide(Collection<String> acceptances) {
    acceptances.forEach(acceptance -> hidden.merge(acceptance, 1, Integer::sum));
  }

  /**
   * Every one of the first {@code count} alerts has been accepted by each destination that {@code
   * works}, but for those that may still wait for their burst at {@code at}.
   */
  void delivered(int count, Instant at, Predicate<String> works, String otherwise) {
    due.forEach(
        (queue, waiting) ->
            waiting.forEach(
                alert ->
                    require(
                        !works.test(queue.destination())
                            || !among(count, alert)
                            || (waitsForBursts(queue.destination()) && inABurst(alert, at)),
                        otherwise + " at " + queue.destination(),
                        alert)));
  }

  void theLatestHadTheLastWord() {
    lastStored.forEach(
        (key, last) ->
            require(
                last.id().equals(lastAccepted.get(new Queue(EVENT, key))),
                "an old message had the last word",
                last));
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

  private void number(Alert alert) {
    require(numbers.put(alert.id(), alerts++) == null, "two alerts have one id", alert);
  }

  private void expectByPeople(Alert alert) {
    if (alert.attention().told()) {
      expect(Topic.MAIL.name(), alert);
      if (world.chat) {
        expect(Topic.CHAT.name(), alert);
      }
    }
    if (world.routed) {
      routing.routesOf(alert).forEach(route -> expect(route, alert));
    }
  }

  private void expect(String destination, Alert alert) {
    due.computeIfAbsent(new Queue(destination, alert.key()), unused -> new ArrayDeque<>())
        .add(alert);
  }

  private boolean waitsForBursts(String destination) {
    return Services.ROUTES.contains(destination)
        ? world.services.waitsForBursts(destination)
        : !destination.equals(EVENT);
  }

  /** By its type, so that no other alert can claim the delay. */
  private boolean inABurst(Alert alert, Instant at) {
    String type = alert.finding().type().label();
    return world.triage
        && (type.endsWith("changed") || type.endsWith(".deleted"))
        && at.isBefore(alert.time().plus(Bursts.LONGEST));
  }

  /** In this world, ends only move later and weights only rise. */
  private static void forwards(Alert alert, Alert before) {
    var details = new Document(alert.finding().details());
    for (Document change : details.children("changes")) {
      require(
          change.integer("from") != null
              && change.integer("to") != null
              && change.integer("to") > change.integer("from"),
          "a read went back in time",
          alert);
    }
    if (before != null && details.text("endTime") != null) {
      require(
          details.text("endTime").compareTo((String) before.finding().details().get("endTime"))
              >= 0,
          "a read went back in time",
          alert);
    }
  }

  private void grounded(Alert alert, Alert before, int since, int failedSince) {
    String type = alert.finding().type().label();
    String arn = resourceOf(alert);
    require(alert.state() != Alert.State.RESOLVED || alert.outcome() != null, "no outcome", alert);
    boolean resolved = alert.state() == Alert.State.RESOLVED;
    Object outcome = alert.finding().details().get("outcome");
    if (resolved && "unwatched".equals(outcome)) {
      require(
          world.memberLeft && alert.scope().equals(Truth.MEMBER),
          "unwatched while it was watched",
          alert);
    } else if (type.endsWith(".deleted") || type.equals("plan.removed")) {
      require(truth.was(arn, "gone", since), "a deletion that did not happen", alert);
    } else if (type.endsWith(".failed") && resolved) {
      require(
          truth.was(arn, "well", since) || truth.was(arn, "gone", since),
          "resolved while it was not",
          alert);
    } else if (type.endsWith(".failed") && alert.state() == Alert.State.FIRING) {
      require(
          truth.was(arn, "failed", Math.min(since, failedSince)),
          "a failure that did not happen",
          alert);
    } else if (type.endsWith(".stuck") && resolved) {
      require(
          truth.was(arn, "well", since)
              || truth.was(arn, "failed", Math.min(since, failedSince))
              || truth.was(arn, "gone", since),
          "ended while it was still stuck",
          alert);
    } else if (type.equals("reservation.expiring") && resolved) {
      Instant end = Instant.parse((String) alert.finding().details().get("endTime"));

      boolean grounded =
          switch ((String) outcome) {
            case "gone" -> truth.was(arn, "gone", since);
            case "expired" -> !truth.now().isBefore(end);
            default ->
                before != null
                    && end.isAfter(
                        Instant.parse((String) before.finding().details().get("endTime")))
                    && !truth.endOf(arn).isBefore(end);
          };
      require(grounded, "a countdown ended without cause", alert);
    }
  }

  private void noRepeat(Alert alert, Stored previous) {
    Alert before = previous == null ? null : previous.alert();
    if (alert.state() == Alert.State.RESOLVED || alert.state() == Alert.State.REMINDER) {
      require(before != null && before.state() != Alert.State.RESOLVED, "follows no firing", alert);
    } else if (Coverage.ofAnEvent(alert)) {
      require(
          before == null || Duration.between(before.time(), alert.time()).toMinutes() >= 10,
          "a repeated event",
          alert);
    } else if (before != null
        && !hearing.endsAWait(alert)
        && before.state() == alert.state()
        && before.finding().details().equals(alert.finding().details())) {
      require(truth.changedSince(resourceOf(alert), previous.readFrom()), "a repeat", alert);
    }
  }

  static String resourceOf(Alert alert) {
    return (String) alert.finding().details().getOrDefault("planArn", alert.finding().subject());
  }

  static void require(boolean holds, String otherwise, Alert alert) {
    if (!holds) {
      throw new AssertionError(otherwise + ": " + alert.state() + " " + alert.key());
    }
  }
}
