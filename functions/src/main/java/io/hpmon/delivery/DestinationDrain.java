package io.hpmon.delivery;

import io.hpmon.delivery.destination.Destination;
import io.hpmon.model.Severity;
import io.hpmon.support.Deadline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Empties one destination's lanes, and sends the critical alerts of all lanes first. */
final class DestinationDrain {
  /** How many envelopes are read at once. Only those can be merged into one message. */
  static final int WINDOW = 5000;

  private final Outbox outbox;
  private final Destination destination;
  private final String senderId;
  private final Deadline deadline;
  private final Sender sender;

  /** For each lane with alerts left to send, when the oldest of them was raised. */
  private final Map<Lane, Instant> oldestUnsent = new HashMap<>();

  private boolean claimedAny;
  private boolean complete = true;

  DestinationDrain(
      Outbox outbox,
      DeliveryRecords records,
      Destination destination,
      String senderId,
      Deadline deadline) {
    this.outbox = outbox;
    this.destination = destination;
    this.senderId = senderId;
    this.deadline = deadline;
    this.sender = new Sender(outbox, records, destination, deadline);
  }

  Receipt run(Stream<Lane> toDrain) {
    Iterator<Lane> lanes = toDrain.iterator();
    var unfinished = new ArrayList<Lane>();
    while (lanes.hasNext()) {
      if (sender.stopped()) {
        complete = false;
        break;
      }
      Lane lane = lanes.next();
      boolean othersWait = lanes.hasNext();
      drain(lane, othersWait);
      if (othersWait && oldestUnsent.containsKey(lane)) {
        unfinished.add(lane);
      }
    }
    for (Lane lane : unfinished) {
      if (!sender.stopped()) {
        drain(lane, false);
      }
    }
    return receipt();
  }

  /** Empties one lane, whose claim the caller holds and releases. */
  Receipt runClaimed(Lane lane) {
    send(lane, false);
    return receipt();
  }

  private Receipt receipt() {
    return new Receipt(
        claimedAny ? Map.of(destination.id(), sender.sent()) : Map.of(),
        sender.faults(),
        oldestUnsent.values().stream().min(Comparator.naturalOrder()).orElse(null),
        complete);
  }

  private void drain(Lane lane, boolean criticalOnly) {
    if (OutboxLanes.claim(outbox, lane, senderId, deadline.time())) {
      send(lane, criticalOnly);
      outbox.release(lane, senderId);
    } else {
      complete = false;
    }
  }

  private void send(Lane lane, boolean criticalOnly) {
    Instant now = deadline.time().now();
    claimedAny = true;
    oldestUnsent.remove(lane);
    String after = null;
    do {
      List<Envelope> window = outbox.waiting(lane, after, WINDOW);
      List<Envelope> wanted = destination.wanted(window);
      if (wanted.size() < window.size()) {
        outbox.markSent(without(window, wanted));
      }
      List<Envelope> due = destination.due(wanted, now);
      List<List<Envelope>> groups = due.isEmpty() ? List.of() : destination.group(due);
      var sent = new ArrayList<Envelope>();
      groups.stream()
          .takeWhile(group -> !criticalOnly || critical(group))
          .forEach(group -> sent.addAll(sender.send(group)));
      for (Envelope unsent : without(due, sent)) {
        oldestUnsent.merge(lane, unsent.alert().time(), BinaryOperator.minBy(Instant::compareTo));
      }
      after = window.size() < WINDOW ? null : window.get(WINDOW - 1).position();
    } while (after != null
        && !sender.stopped()
        && !(criticalOnly && oldestUnsent.containsKey(lane)));
    complete &= after == null || oldestUnsent.containsKey(lane);
  }

  private static boolean critical(List<Envelope> group) {
    return group.stream().anyMatch(envelope -> envelope.alert().severity() == Severity.CRITICAL);
  }

  private static List<Envelope> without(List<Envelope> all, List<Envelope> excluded) {
    Set<String> positions = excluded.stream().map(Envelope::position).collect(Collectors.toSet());
    return all.stream().filter(envelope -> !positions.contains(envelope.position())).toList();
  }
}
