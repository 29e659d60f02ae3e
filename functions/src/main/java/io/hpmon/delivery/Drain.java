package io.hpmon.delivery;

import io.hpmon.delivery.Publisher.Result;
import io.hpmon.model.Alert;
import io.hpmon.support.Deadline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One pass over a claimed lane: publish, then mark as sent. */
final class Drain {
  /** How many envelopes are held in memory, and so can be merged. */
  static final int WINDOW = 5000;

  /** So many calls in a row with no clear answer mean that the topic is down. */
  private static final int OUTAGE = 3;

  private final Outbox outbox;
  private final Publisher publisher;
  private final Lane lane;
  private final Function<List<Alert>, List<Message>> format;
  private final RateLimit rate;
  private final Deadline deadline;

  private final Set<String> heldKeys = new HashSet<>();
  private final Set<String> sentIds = new HashSet<>();
  private final List<String> faults = new ArrayList<>();
  private int unanswered;

  Drain(
      Outbox outbox,
      Publisher publisher,
      Lane lane,
      Function<List<Alert>, List<Message>> format,
      RateLimit rate,
      Deadline deadline) {
    this.outbox = outbox;
    this.publisher = publisher;
    this.lane = lane;
    this.format = format;
    this.rate = rate;
    this.deadline = deadline;
  }

  Receipt run() {
    Receipt receipt = Receipt.NOTHING;
    String after = null;
    do {
      List<Envelope> window = outbox.waiting(lane, after, WINDOW);
      (forPeople() ? Grouping.forPeople(window) : Grouping.forPrograms(window)).forEach(this::send);
      Instant oldestUnsent =
          window.stream()
              .map(Envelope::alert)
              .filter(alert -> !sentIds.contains(alert.id()))
              .map(Alert::time)
              .min(Comparator.naturalOrder())
              .orElse(null);
      receipt =
          receipt.plus(new Receipt(Map.of(lane.topic(), sentIds.size()), faults, oldestUnsent));
      sentIds.clear();
      after = window.size() < WINDOW ? null : window.get(WINDOW - 1).position();
    } while (after != null && !stopped());
    return receipt;
  }

  private void send(List<Envelope> group) {
    List<Envelope> free =
        group.stream().filter(envelope -> !heldKeys.contains(envelope.alert().key())).toList();
    if (free.isEmpty() || stopped()) {
      return;
    }
    int fitting = fitting(free);
    attempt(free.subList(0, fitting));
    send(free.subList(fitting, free.size()));
  }

  /** How many from the start fit in one call. One always does: see {@link Bounds}. */
  private int fitting(List<Envelope> envelopes) {
    int fits = 1;
    int tooMany = envelopes.size() + 1;
    for (int count = envelopes.size(); count > fits; count = (fits + tooMany) / 2) {
      if (messages(envelopes.subList(0, count)).stream().mapToInt(Message::bytes).sum()
          <= Message.MAX_BYTES) {
        fits = count;
      } else {
        tooMany = count;
      }
    }
    return fits;
  }

  private void attempt(List<Envelope> envelopes) {
    if (forPeople()) {
      rate.awaitTurn();
    }
    List<Result> results = publisher.publish(lane.topic(), messages(envelopes));
    boolean allRefused = results.stream().allMatch(Result.Refused.class::isInstance);
    if (!allRefused) {
      rate.count();
    }
    if (allRefused && envelopes.size() > 1) {
      // Halving finds the alert that SNS objects to, and lets the others through.
      faults.add(lane.topic() + ": " + ((Result.Refused) results.get(0)).reason());
      send(envelopes.subList(0, envelopes.size() / 2));
      send(envelopes.subList(envelopes.size() / 2, envelopes.size()));
      return;
    }
    unanswered = results.get(0) instanceof Result.Unsure ? unanswered + 1 : 0;
    var accepted = new ArrayList<Envelope>();
    for (int index = 0; index < envelopes.size(); index++) {
      Envelope envelope = envelopes.get(index);
      Result result = results.get(forPeople() ? 0 : index);
      if (result instanceof Result.Accepted) {
        accepted.add(envelope);
      } else {
        heldKeys.add(envelope.alert().key());
        faults.add(
            lane.topic()
                + ": "
                + (result instanceof Result.Refused refused
                    ? refused.reason()
                    : ((Result.Unsure) result).reason()));
      }
    }
    if (!accepted.isEmpty()) {
      outbox.markSent(accepted);
      accepted.forEach(envelope -> sentIds.add(envelope.alert().id()));
    }
  }

  private List<Message> messages(List<Envelope> envelopes) {
    return format.apply(envelopes.stream().map(Envelope::alert).toList());
  }

  private boolean forPeople() {
    return lane.topic() != Topic.EVENT;
  }

  private boolean stopped() {
    return unanswered >= OUTAGE || deadline.passed();
  }
}
