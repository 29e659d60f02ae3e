package io.hpmon.delivery;

import static java.util.Objects.requireNonNull;

import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.Publisher.Result.Refused.About;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.delivery.destination.Destination.PreparedCall;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.support.Batches;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Sends groups of alerts to one destination, and marks the accepted alerts as sent. */
final class Sender {
  /**
   * Sending stops after this many failed calls. The SDK tries each three times, which makes nine
   * requests. It is above one, so that a message that is denied for its content blocks no others.
   */
  private static final int MAX_FAILED_CALLS = 3;

  private final Outbox outbox;
  private final DeliveryRecords records;
  private final Destination destination;
  private final Deadline deadline;
  private final Set<String> blockedKeys = new HashSet<>();
  private final Set<String> faults = new LinkedHashSet<>();
  private int failedInARow;
  private int destinationRefusals;
  private int sent;

  Sender(Outbox outbox, DeliveryRecords records, Destination destination, Deadline deadline) {
    this.records = records;
    this.outbox = outbox;
    this.destination = destination;
    this.deadline = deadline;
  }

  boolean stopped() {
    return failedInARow >= MAX_FAILED_CALLS
        || destinationRefusals >= MAX_FAILED_CALLS
        || deadline.passed()
        || destination.limitReached();
  }

  int sent() {
    return sent;
  }

  List<String> faults() {
    return List.copyOf(faults);
  }

  /** Returns the accepted envelopes. An alert that fails blocks the later alerts of its key. */
  List<Envelope> send(List<Envelope> group) {
    var accepted = new ArrayList<Envelope>();
    List<Envelope> remaining = unblocked(group);
    while (!remaining.isEmpty() && !stopped()) {
      Packed packed = asManyAsFit(remaining);
      accepted.addAll(attempt(remaining.subList(0, packed.count()), packed.call()));
      remaining = unblocked(remaining.subList(packed.count(), remaining.size()));
    }
    return accepted;
  }

  private record Packed(int count, PreparedCall call) {}

  /**
   * A binary search for the most alerts that fit in a call. One always does: see {@link Bounds}.
   */
  private Packed asManyAsFit(List<Envelope> envelopes) {
    Packed best = null;
    int fits = 0;
    int tooMany = envelopes.size() + 1;
    for (int count = envelopes.size(); count > fits; count = (fits + tooMany) / 2) {
      PreparedCall prepared = pack(envelopes.subList(0, count));
      if (count == 1 || prepared.fits()) {
        best = new Packed(count, prepared);
        fits = count;
      } else {
        tooMany = count;
      }
    }
    return requireNonNull(best);
  }

  /** Returns the accepted envelopes. A call that the rate limit puts off is no fault. */
  private List<Envelope> attempt(List<Envelope> envelopes, PreparedCall prepared) {
    List<Result> results = call(prepared, envelopes.size());
    if (results.isEmpty()) {
      return List.of();
    }
    if (envelopes.size() > 1
        && results.stream().allMatch(result -> refused(result, About.CONTENT))) {
      // Sending each half finds the refused alert, and lets the others through.
      faults.add(fault(results.get(0)));
      return Batches.halves(envelopes).stream().flatMap(half -> send(half).stream()).toList();
    }
    var accepted = new ArrayList<Envelope>();
    boolean unusable = results.stream().anyMatch(result -> refused(result, About.DESTINATION));
    destinationRefusals += unusable ? 1 : 0;
    failedInARow = unusable || results.get(0) instanceof Result.Unsure ? failedInARow + 1 : 0;
    for (int index = 0; index < envelopes.size(); index++) {
      if (results.get(index) instanceof Result.Accepted) {
        accepted.add(envelopes.get(index));
      } else {
        blockedKeys.add(envelopes.get(index).alert().key());
        faults.add(fault(results.get(index)));
      }
    }
    if (!accepted.isEmpty()) {
      accepted.stream()
          .map(Envelope::alert)
          .filter(
              alert ->
                  alert.finding().type() == AlertType.MONITOR_TEST
                      && alert.state() == Alert.State.NOTICE)
          .forEach(test -> records.accepted(test, destination.id()));
      outbox.markSent(accepted);
      sent += accepted.size();
    }
    return accepted;
  }

  /** An alert that cannot be formatted counts as refused, so that it blocks no others. */
  private PreparedCall pack(List<Envelope> envelopes) {
    try {
      return destination.pack(envelopes.stream().map(Envelope::alert).toList());
    } catch (RuntimeException e) {
      ErrorLog.log("writing a message for " + destination.id(), e);
      return PreparedCall.answering(envelopes.size(), new Result.Refused(ErrorLog.reason(e)));
    }
  }

  private List<Result> call(PreparedCall prepared, int alerts) {
    try {
      return prepared.call().get();
    } catch (RuntimeException e) {
      ErrorLog.log("sending to " + destination.id(), e);
      return Collections.nCopies(alerts, new Result.Unsure(ErrorLog.reason(e)));
    }
  }

  private List<Envelope> unblocked(List<Envelope> envelopes) {
    return envelopes.stream()
        .filter(envelope -> !blockedKeys.contains(envelope.alert().key()))
        .toList();
  }

  private String fault(Result result) {
    return destination.id() + ": " + result.reason();
  }

  private static boolean refused(Result result, About about) {
    return result instanceof Result.Refused refused && refused.about() == about;
  }
}
