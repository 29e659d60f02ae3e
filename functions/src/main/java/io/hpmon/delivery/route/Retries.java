package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.route.service.RouteService;
import io.hpmon.model.Alert;
import io.hpmon.model.triage.HoldReason;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Keeps the alerts that a route has refused from holding up the others, during one delivery. They
 * are tried after all new alerts, and take turns: each poll tries those of the lower of two rounds
 * first, and moves them to the higher one.
 */
final class Retries {
  /** After this many alerts are refused again, the other retries wait for the next poll. */
  private static final int MOST_REFUSED_AGAIN = 10;

  private final RouteService service;

  /**
   * By the alert's id. The round of a new alert is 0, unless it must follow one that was refused.
   */
  private final Map<String, Integer> rounds = new HashMap<>();

  private final Map<String, Envelope> envelopes = new LinkedHashMap<>();
  private final Set<String> refusedAlone = new HashSet<>();
  private final Set<String> refusedWithOthers = new HashSet<>();
  private int refusedAgain;

  Retries(RouteService service) {
    this.service = service;
  }

  /**
   * An alert that closes or quiets an incident neither overtakes another of it, nor is overtaken.
   */
  static boolean quiets(Alert alert) {
    return alert.state() == Alert.State.RESOLVED || alert.reason() == HoldReason.ACKNOWLEDGED;
  }

  /**
   * The envelopes by round, the new ones first. They must be given in the order of their sequence.
   */
  Collection<List<Envelope>> byRound(List<Envelope> waiting) {
    var ofKey = new HashMap<String, Integer>();
    var ofIncident = new HashMap<String, Integer>();
    var ofQuieting = new HashMap<String, Integer>();
    var byRound = new TreeMap<Integer, List<Envelope>>();
    for (Envelope envelope : waiting) {
      Alert alert = envelope.alert();
      String incident = service.incidentOf(alert);
      int behind = (quiets(alert) ? ofIncident : ofQuieting).getOrDefault(incident, 0);
      int round = ofKey.merge(alert.key(), Math.max(envelope.retryRound(), behind), Math::max);
      ofIncident.merge(incident, round, Math::max);
      if (quiets(alert)) {
        ofQuieting.put(incident, round);
      }
      rounds.put(alert.id(), round);
      envelopes.put(alert.id(), envelope);
      byRound.computeIfAbsent(round, unused -> new ArrayList<>()).add(envelope);
    }
    return byRound.values();
  }

  /** Whether the alert is a retry, and this delivery has made enough of them. */
  boolean mustWait(Alert alert) {
    return refusedAgain >= MOST_REFUSED_AGAIN && rounds.getOrDefault(alert.id(), 0) > 0;
  }

  /** One call with these alerts was refused because of its content. */
  void refused(List<Alert> alerts) {
    alerts.forEach(
        alert -> (alerts.size() == 1 ? refusedAlone : refusedWithOthers).add(alert.id()));
    refusedAgain += alerts.size() == 1 && rounds.getOrDefault(alerts.get(0).id(), 0) > 0 ? 1 : 0;
  }

  void accepted(List<Alert> alerts) {
    alerts.forEach(alert -> envelopes.remove(alert.id()));
  }

  /**
   * The envelopes whose round has risen. One that was only refused together with others may be
   * fine, and so gets the lower round.
   */
  List<Envelope> toStore() {
    int lower =
        rounds.values().stream()
            .filter(round -> round > 0)
            .min(Comparator.naturalOrder())
            .orElse(1);
    var risen = new ArrayList<Envelope>();
    envelopes.forEach(
        (id, envelope) -> {
          int round =
              refusedAlone.contains(id) ? lower + 1 : refusedWithOthers.contains(id) ? lower : 0;
          if (round > envelope.retryRound()) {
            risen.add(envelope.inRetryRound(round));
          }
        });
    return risen;
  }
}
