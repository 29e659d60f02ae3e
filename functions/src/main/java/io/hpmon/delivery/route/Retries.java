package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.route.service.RouteService;
import io.hpmon.model.Alert;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Keeps the alerts that a route has refused from holding up the others, during one delivery. Alerts
 * are tried by their round, the lowest first:
 *
 * <ul>
 *   <li>Round 0 has the new alerts.
 *   <li>Round 1 has those that may be fine, but that were waiting when a new alert was refused.
 *   <li>The alerts that were refused themselves take turns in two higher rounds. Each poll tries
 *       those of the lower one first, and moves them to the higher.
 * </ul>
 */
final class Retries {
  private static final int NEW = 0;
  private static final int IN_DOUBT = 1;
  private static final int REFUSED = 2;

  /** After this many alerts are refused again, the other retries wait for the next poll. */
  private static final int MOST_REFUSED_AGAIN = 10;

  private final RouteService service;

  /** By the alert's id. An alert that must follow another has at least that one's round. */
  private final Map<String, Integer> rounds = new HashMap<>();

  private final Map<String, Envelope> envelopes = new LinkedHashMap<>();
  private final Set<String> refused = new HashSet<>();
  private boolean refusedANewAlert;
  private int refusedAgain;

  Retries(RouteService service) {
    this.service = service;
  }

  /**
   * The groups to send, in order. The envelopes must be given in the order of their sequence.
   *
   * <p>An outage can look like a refusal. So one refused page is tried right after the new pages,
   * or it might wait behind a long backlog.
   */
  List<List<Envelope>> group(List<Envelope> waiting) {
    SortedMap<Integer, List<Envelope>> byRound = byRound(waiting);
    Optional<Envelope> page = refusedPage(waiting);
    page.ifPresent(early -> byRound.values().forEach(round -> round.remove(early)));
    var groups = new ArrayList<>(service.group(byRound.getOrDefault(NEW, List.of())));
    int afterPages = groups.size();
    while (afterPages > 0 && groups.get(afterPages - 1).stream().noneMatch(Retries::pages)) {
      afterPages--;
    }
    groups.addAll(afterPages, page.map(List::of).stream().toList());
    byRound.tailMap(IN_DOUBT).values().forEach(round -> groups.addAll(service.group(round)));
    return groups;
  }

  /** The one whose turn is next, of those that follow no other alert of their incident. */
  private Optional<Envelope> refusedPage(List<Envelope> waiting) {
    var firstOfIncident = new LinkedHashMap<String, Envelope>();
    waiting.forEach(
        envelope -> firstOfIncident.putIfAbsent(service.incidentOf(envelope.alert()), envelope));
    return firstOfIncident.values().stream()
        .filter(envelope -> envelope.retryRound() >= REFUSED && pages(envelope))
        .min(Comparator.comparing(Envelope::retryRound));
  }

  private static boolean pages(Envelope envelope) {
    return envelope.alert().wakes();
  }

  private SortedMap<Integer, List<Envelope>> byRound(List<Envelope> waiting) {
    var ofKey = new HashMap<String, Integer>();
    var ofIncident = new HashMap<String, Integer>();
    var ofQuieting = new HashMap<String, Integer>();
    var byRound = new TreeMap<Integer, List<Envelope>>();
    for (Envelope envelope : waiting) {
      Alert alert = envelope.alert();
      String incident = service.incidentOf(alert);
      // An alert that quiets an incident neither overtakes another of it, nor is overtaken.
      int behind = (alert.quiets() ? ofIncident : ofQuieting).getOrDefault(incident, 0);
      int round = ofKey.merge(alert.key(), Math.max(envelope.retryRound(), behind), Math::max);
      ofIncident.merge(incident, round, Math::max);
      if (alert.quiets()) {
        ofQuieting.put(incident, round);
      }
      rounds.put(alert.id(), round);
      envelopes.put(alert.id(), envelope);
      byRound.computeIfAbsent(round, unused -> new ArrayList<>()).add(envelope);
    }
    return byRound;
  }

  /** Whether the alert is a retry, and this delivery has made enough of them. */
  boolean mustWait(Alert alert) {
    return refusedAgain >= MOST_REFUSED_AGAIN && round(alert) >= REFUSED;
  }

  /**
   * One call with these alerts was refused. {@code certain} is false if the route itself may be at
   * fault.
   */
  void refused(List<Alert> alerts, boolean certain) {
    Alert first = alerts.get(0);
    refusedANewAlert |= round(first) == NEW;
    if (alerts.size() == 1 && (certain || round(first) != NEW)) {
      refused.add(first.id());
      refusedAgain += round(first) >= REFUSED ? 1 : 0;
    }
  }

  void accepted(List<Alert> alerts) {
    alerts.forEach(alert -> envelopes.remove(alert.id()));
  }

  /** The envelopes whose round has risen. */
  List<Envelope> toStore() {
    int lower =
        rounds.values().stream()
            .filter(round -> round >= REFUSED)
            .min(Comparator.naturalOrder())
            .orElse(REFUSED);
    var risen = new ArrayList<Envelope>();
    envelopes.forEach(
        (id, envelope) -> {
          int round = refused.contains(id) ? lower + 1 : refusedANewAlert ? IN_DOUBT : NEW;
          if (round > envelope.retryRound()) {
            risen.add(envelope.inRetryRound(round));
          }
        });
    return risen;
  }

  private int round(Alert alert) {
    return rounds.getOrDefault(alert.id(), NEW);
  }
}
