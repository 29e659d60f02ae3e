package io.hpmon.delivery;

import io.hpmon.delivery.destination.Destination;
import io.hpmon.model.Severity;
import io.hpmon.support.Deadline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One destination's part of a delivery: claims each lane in turn, the critical alerts of all first.
 */
final class DestinationDrain {
  /** How many envelopes are held in memory, and so can be merged. */
  static final int WINDOW = 5000;

  private final Outbox outbox;
  private final Destination destination;
  private final String sender;
  private final Deadline deadline;
  private final Sender sending;

  /** Of each lane that is known to have something left. */
  private final Map<Lane, Instant> oldestUnsent = new HashMap<>();

  private boolean claimedAny;
  private boolean complete = true;

  DestinationDrain(Outbox outbox, Destination destination, String sender, Deadline deadline) {
    this.outbox = outbox;
    this.destination = destination;
    this.sender = sender;
    this.deadline = deadline;
    this.sending = new Sender(outbox, destination, deadline);
  }

  Receipt run(Iterator<Lane> lanes) {
    var again = new ArrayList<Lane>();
    while (lanes.hasNext()) {
      if (sending.stopped()) {
        complete = false;
        break;
      }
      Lane lane = lanes.next();
      boolean othersWait = lanes.hasNext();
      drain(lane, othersWait);
      if (othersWait && oldestUnsent.containsKey(lane)) {
        again.add(lane);
      }
    }
    for (Lane lane : again) {
      if (!sending.stopped()) {
        drain(lane, false);
      }
    }
    return new Receipt(
        claimedAny ? Map.of(destination.id(), sending.sent()) : Map.of(),
        sending.faults(),
        oldestUnsent.values().stream().min(Comparator.naturalOrder()).orElse(null),
        complete);
  }

  private void drain(Lane lane, boolean criticalOnly) {
    Instant now = deadline.time().now();
    if (!LaneClaims.take(outbox, lane, sender, deadline.time())) {
      complete = false;
      return;
    }
    claimedAny = true;
    oldestUnsent.remove(lane);
    String after = null;
    do {
      List<Envelope> window = outbox.waiting(lane, after, WINDOW);
      List<Envelope> wanted = destination.wanted(window);
      if (wanted.size() < window.size()) {
        Set<String> kept = wanted.stream().map(Envelope::position).collect(Collectors.toSet());
        outbox.markSent(
            window.stream().filter(envelope -> !kept.contains(envelope.position())).toList());
      }
      List<Envelope> due = destination.due(wanted, now);
      List<List<Envelope>> groups = due.isEmpty() ? List.of() : destination.group(due);
      var sent = new HashSet<String>();
      for (List<Envelope> group :
          criticalOnly ? groups.stream().takeWhile(DestinationDrain::critical).toList() : groups) {
        sending.send(group).forEach(envelope -> sent.add(envelope.position()));
      }
      due.stream()
          .filter(envelope -> !sent.contains(envelope.position()))
          .forEach(
              envelope ->
                  oldestUnsent.merge(
                      lane,
                      envelope.alert().time(),
                      (one, other) -> one.isBefore(other) ? one : other));
      after = window.size() < WINDOW ? null : window.get(WINDOW - 1).position();
    } while (after != null
        && !sending.stopped()
        && !(criticalOnly && oldestUnsent.containsKey(lane)));
    complete &= after == null || oldestUnsent.containsKey(lane);
    outbox.release(lane, sender);
  }

  private static boolean critical(List<Envelope> group) {
    return group.stream().anyMatch(envelope -> envelope.alert().severity() == Severity.CRITICAL);
  }
}
