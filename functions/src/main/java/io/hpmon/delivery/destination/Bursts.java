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

/** Keeps an incident's notices of changes and deletions together until they stop coming. */
@Internal
public final class Bursts {
  public static final Duration LONGEST = Duration.ofMinutes(30);

  private static final Duration LULL = Duration.ofMinutes(5);

  private Bursts() {}

  /** A notice also goes when other news of its own resource does, which it helps to explain. */
  public static List<Envelope> due(List<Envelope> waiting, Instant now) {
    var times = new HashMap<@Nullable Incident, TreeSet<Instant>>();
    var going = new HashSet<String>();
    for (Envelope envelope : waiting) {
      Alert alert = envelope.alert();
      if (alert.burst()) {
        times.computeIfAbsent(alert.incident(), unused -> new TreeSet<>()).add(alert.time());
      } else {
        going.add(alert.finding().subject());
      }
    }
    return waiting.stream()
        .filter(
            envelope ->
                going.contains(envelope.alert().finding().subject())
                    || over(requireNonNull(times.get(envelope.alert().incident())), now))
        .toList();
  }

  private static boolean over(SortedSet<Instant> times, Instant now) {
    return !now.isBefore(times.last().plus(LULL)) || !now.isBefore(times.first().plus(LONGEST));
  }
}
