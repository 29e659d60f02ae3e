package io.hpmon.delivery.destination;

import static java.util.Comparator.comparing;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Severity;
import io.hpmon.model.triage.Incident;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/** Decides which waiting alerts are sent together, and which go first. */
@Internal
public final class Grouping {
  private static final int MAX_SEPARATE = 5;

  private Grouping() {}

  /**
   * One message per incident, and one for all incidents that have only {@code info} alerts. If that
   * is over five messages, one per severity. An incident's alerts stay together and in order.
   */
  public static List<List<Envelope>> forPeople(List<Envelope> waiting) {
    // A key's alerts must stay in order, so all of them go with the incident of the first.
    var incidentByKey = new HashMap<String, String>();
    Function<Alert, String> firstIncident =
        alert -> incidentByKey.computeIfAbsent(alert.key(), unused -> incidentId(alert));
    var separate = new ArrayList<List<Envelope>>();
    var bySeverity = new LinkedHashMap<Severity, List<Envelope>>();
    for (List<Envelope> incident : mostSevereFirst(waiting, firstIncident)) {
      Severity severity = severity(incident);
      bySeverity.computeIfAbsent(severity, unused -> new ArrayList<>()).addAll(incident);
      if (severity != Severity.INFO) {
        separate.add(incident);
      }
    }
    if (bySeverity.containsKey(Severity.INFO)) {
      separate.add(bySeverity.get(Severity.INFO));
    }
    return separate.size() <= MAX_SEPARATE ? separate : List.copyOf(bySeverity.values());
  }

  /**
   * Batches of up to {@code size}. No batch has a key twice, because the entries of a batch have no
   * order and can fail separately.
   */
  public static List<List<Envelope>> forPrograms(
      List<Envelope> waiting, int size, Function<Alert, String> key) {
    var batches = new ArrayList<List<Envelope>>();
    int firstWithRoom = 0;
    for (List<Envelope> ofKey : mostSevereFirst(waiting, key)) {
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
   * Many {@code monitor.blind} alerts at once have one cause, so they count as one incident. With
   * triage off there are no incidents, and alerts are grouped by resource.
   */
  private static String incidentId(Alert alert) {
    Incident incident = alert.incident();
    if (alert.finding().type() == AlertType.MONITOR_BLIND
        || (incident != null && incident.about().equals(Incident.MONITOR))) {
      return Incident.MONITOR;
    }
    return incident == null ? alert.finding().subject() : incident.id();
  }

  private static List<List<Envelope>> mostSevereFirst(
      List<Envelope> waiting, Function<Alert, String> key) {
    var groups = new LinkedHashMap<String, List<Envelope>>();
    for (Envelope envelope : waiting.stream().sorted(comparing(Envelope::sequence)).toList()) {
      groups
          .computeIfAbsent(key.apply(envelope.alert()), unused -> new ArrayList<>())
          .add(envelope);
    }
    return groups.values().stream().sorted(comparing(Grouping::severity).reversed()).toList();
  }

  private static Severity severity(List<Envelope> envelopes) {
    return Severity.highest(envelopes.stream().map(envelope -> envelope.alert().severity()));
  }
}
