package io.hpmon.delivery;

import static java.util.Objects.requireNonNull;

import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.Publisher.Result.Refused.About;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.support.Batches;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Sends groups to one destination, marks what it takes as sent, and knows when to give up. */
final class Sender {
  /**
   * So many failed calls end the turn. The SDK tries each up to three times, which makes nine
   * requests. More than one, so that a message that is denied for its content blocks no others.
   */
  private static final int GIVE_UP = 3;

  private final Outbox outbox;
  private final Destination destination;
  private final Deadline deadline;
  private final Set<String> heldKeys = new HashSet<>();
  private final Set<String> faults = new LinkedHashSet<>();
  private int failedInARow;
  private int turnedAway;
  private int sent;

  Sender(Outbox outbox, Destination destination, Deadline deadline) {
    this.outbox = outbox;
    this.destination = destination;
    this.deadline = deadline;
  }

  boolean stopped() {
    return failedInARow >= GIVE_UP
        || turnedAway >= GIVE_UP
        || deadline.passed()
        || destination.limitReached();
  }

  int sent() {
    return sent;
  }

  List<String> faults() {
    return List.copyOf(faults);
  }

  /**
   * Returns the envelopes that were taken. One that is not holds back the later ones of its key.
   */
  List<Envelope> send(List<Envelope> group) {
    var taken = new ArrayList<Envelope>();
    List<Envelope> rest = free(group);
    while (!rest.isEmpty() && !stopped()) {
      Packed packed = asManyAsFit(rest);
      taken.addAll(attempt(rest.subList(0, packed.count()), packed.parcel()));
      rest = free(rest.subList(packed.count(), rest.size()));
    }
    return taken;
  }

  private record Packed(int count, Destination.PreparedCall parcel) {}

  /** One alert always fits: see {@link Bounds}. */
  private Packed asManyAsFit(List<Envelope> envelopes) {
    Packed best = null;
    int fits = 0;
    int tooMany = envelopes.size() + 1;
    for (int count = envelopes.size(); count > fits; count = (fits + tooMany) / 2) {
      Destination.PreparedCall prepared = pack(envelopes.subList(0, count));
      if (count == 1 || prepared.fits()) {
        best = new Packed(count, prepared);
        fits = count;
      } else {
        tooMany = count;
      }
    }
    return requireNonNull(best);
  }

  private List<Envelope> attempt(List<Envelope> envelopes, Destination.PreparedCall prepared) {
    List<Result> results = call(prepared, envelopes.size());
    var taken = new ArrayList<Envelope>();
    if (envelopes.size() > 1
        && results.stream().allMatch(result -> refused(result, About.CONTENT))) {
      // Halving finds the alert that is objected to, and lets the others through.
      faults.add(fault(results.get(0)));
      Batches.halves(envelopes).forEach(half -> taken.addAll(send(half)));
      return taken;
    }
    boolean away = results.stream().anyMatch(result -> refused(result, About.DESTINATION));
    turnedAway += away ? 1 : 0;
    failedInARow = away || results.get(0) instanceof Result.Unsure ? failedInARow + 1 : 0;
    for (int index = 0; index < envelopes.size(); index++) {
      if (results.get(index) instanceof Result.Accepted) {
        taken.add(envelopes.get(index));
      } else {
        heldKeys.add(envelopes.get(index).alert().key());
        faults.add(fault(results.get(index)));
      }
    }
    if (!taken.isEmpty()) {
      outbox.markSent(taken);
      sent += taken.size();
    }
    return taken;
  }

  /**
   * An alert that cannot be put into a message counts as refused, so that it holds up no others.
   */
  private Destination.PreparedCall pack(List<Envelope> envelopes) {
    try {
      return destination.pack(envelopes.stream().map(Envelope::alert).toList());
    } catch (RuntimeException e) {
      ErrorLog.log("writing a message for " + destination.id(), e);
      return Destination.PreparedCall.answering(
          envelopes.size(), new Result.Refused(ErrorLog.reason(e)));
    }
  }

  private List<Result> call(Destination.PreparedCall prepared, int alerts) {
    try {
      return prepared.call().get();
    } catch (RuntimeException e) {
      ErrorLog.log("sending to " + destination.id(), e);
      return Collections.nCopies(alerts, new Result.Unsure(ErrorLog.reason(e)));
    }
  }

  private List<Envelope> free(List<Envelope> envelopes) {
    return envelopes.stream()
        .filter(envelope -> !heldKeys.contains(envelope.alert().key()))
        .toList();
  }

  private String fault(Result result) {
    return destination.id()
        + ": "
        + (result instanceof Result.Refused refused
            ? refused.reason()
            : ((Result.Unsure) result).reason());
  }

  private static boolean refused(Result result, About about) {
    return result instanceof Result.Refused refused && refused.about() == about;
  }
}
