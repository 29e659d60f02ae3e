package io.hpmon.delivery.destination;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.model.triage.Incident;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Delays an incident's notices of changes and deletions, so that they go in one message. They are
 * due 5 minutes after the latest notice, or 30 minutes after the first.
 */
@Internal
public final class Bursts {
  public static final Duration LONGEST = Duration.ofMinutes(30);

  private static final Duration QUIET_PERIOD = Duration.ofMinutes(5);

  private Bursts() {}

  /** A notice is also due with any other alert about its resource, which it helps to explain. */
  public static List<Envelope> due(List<Envelope> waiting, Instant now) {
    var times = new HashMap<@Nullable Incident, TreeSet<Instant>>();
    var subjectsToSend = new HashSet<String>();
    for (Envelope envelope : waiting) {
      Alert alert = envelope.alert();
      if (alert.burst()) {
        times.computeIfAbsent(alert.incident(), unused -> new TreeSet<>()).add(alert.time());
      } else {
        subjectsToSend.add(alert.finding().subject());
      }
    }
    return waiting.stream()
        .filter(
            envelope ->
                subjectsToSend.contains(envelope.alert().finding().subject())
                    || ended(requireNonNull(times.get(envelope.alert().incident())), now))
        .toList();
  }

  private static boolean ended(SortedSet<Instant> times, Instant now) {
    return !now.isBefore(times.last().plus(QUIET_PERIOD))
        || !now.isBefore(times.first().plus(LONGEST));
  }
}
