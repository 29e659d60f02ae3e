package io.hpmon.delivery.destination;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Severity;
import io.hpmon.model.triage.Incident;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/** Decides which waiting alerts travel together, and which go first. */
@Internal
public final class Grouping {
  private static final int MAX_SEPARATE = 5;

  private Grouping() {}

  /**
   * One message per incident, and one for all that have only {@code info}; beyond five, one per
   * severity. An incident's alerts always stay together and in order.
   */
  public static List<List<Envelope>> forPeople(List<Envelope> waiting) {
    // A key's alerts must stay in order, even where they belong to one incident after another.
    var matters = new HashMap<String, String>();
    List<List<Envelope>> resources =
        mostSevereFirst(
            waiting,
            envelope ->
                matters.computeIfAbsent(
                    envelope.alert().key(), unused -> matter(envelope.alert())));
    var separate = new ArrayList<List<Envelope>>();
    var bySeverity = new LinkedHashMap<Severity, List<Envelope>>();
    for (List<Envelope> resource : resources) {
      Severity severity = severity(resource);
      bySeverity.computeIfAbsent(severity, unused -> new ArrayList<>()).addAll(resource);
      if (severity != Severity.INFO) {
        separate.add(resource);
      }
    }
    if (bySeverity.containsKey(Severity.INFO)) {
      separate.add(bySeverity.get(Severity.INFO));
    }
    return separate.size() <= MAX_SEPARATE ? separate : List.copyOf(bySeverity.values());
  }

  /** Batches with no key twice, since a batch has no order and its entries fail one by one. */
  public static List<List<Envelope>> forPrograms(List<Envelope> waiting, int size) {
    return forPrograms(waiting, size, Alert::key);
  }

  /** The same, keeping in order all the alerts that have the same {@code key}. */
  public static List<List<Envelope>> forPrograms(
      List<Envelope> waiting, int size, Function<Alert, String> key) {
    var batches = new ArrayList<List<Envelope>>();
    int firstWithRoom = 0;
    for (List<Envelope> ofKey : mostSevereFirst(waiting, envelope -> key.apply(envelope.alert()))) {
      int next = firstWithRoom;
      for (Envelope envelope : ofKey) {
        while (next < batches.size() && batches.get(next).size() == size) {
          next++;
        }
        if (next == batches.size()) {
          batches.add(new ArrayList<>());
        }
        batches.get(next++).add(envelope);
      }
      while (firstWithRoom < batches.size() && batches.get(firstWithRoom).size() == size) {
        firstWithRoom++;
      }
    }
    return batches;
  }

  /**
   * Many scopes going blind at once have one cause, and count as one. With triage off there are no
   * incidents, and each resource stands for itself.
   */
  private static String matter(Alert alert) {
    Incident incident = alert.incident();
    if (alert.finding().type() == AlertType.MONITOR_BLIND
        || (incident != null && incident.about().equals(Incident.MONITOR))) {
      return Incident.MONITOR;
    }
    return incident == null ? alert.finding().subject() : incident.id();
  }

  private static List<List<Envelope>> mostSevereFirst(
      List<Envelope> waiting, Function<Envelope, String> by) {
    var groups = new LinkedHashMap<String, List<Envelope>>();
    waiting.stream()
        .sorted(Comparator.comparing(Envelope::sequence))
        .forEach(
            envelope ->
                groups
                    .computeIfAbsent(by.apply(envelope), unused -> new ArrayList<>())
                    .add(envelope));
    return groups.values().stream()
        .sorted(Comparator.comparing(Grouping::severity).reversed())
        .toList();
  }

  private static Severity severity(List<Envelope> envelopes) {
    return Severity.highest(envelopes.stream().map(envelope -> envelope.alert().severity()));
  }
}
