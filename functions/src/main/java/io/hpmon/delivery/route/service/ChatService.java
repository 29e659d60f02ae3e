package io.hpmon.delivery.route.service;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.destination.Bursts;
import io.hpmon.delivery.destination.Grouping;
import io.hpmon.model.Alert;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What Slack and Teams have in common: people read them, so alerts are grouped as for mail. */
interface ChatService extends RouteService {
  /** The request that shows these parts. */
  Map<String, Object> message(List<ChatMessage.Part> parts, List<Alert> alerts);

  boolean fits(Map<String, Object> message);

  /** Whether the service can show the command unchanged, so that it is safe to paste. */
  boolean canShow(String command);

  @Override
  default List<Object> bodies(List<Entry> entries, Instant now, ZoneId zone) {
    List<Alert> alerts = entries.stream().map(Entry::alert).toList();
    return new ChatMessage(zone, this::canShow)
        .fitted(alerts, parts -> fits(message(parts, alerts)))
        .map(parts -> List.<Object>of(message(parts, alerts)))
        .orElse(List.of());
  }

  @Override
  default List<List<Envelope>> group(List<Envelope> waiting) {
    return Grouping.forPeople(waiting);
  }

  @Override
  default List<Envelope> due(List<Envelope> waiting, Instant now) {
    return Bursts.due(waiting, now);
  }

  @Override
  default Optional<Duration> resolvesAfter(Alert notice) {
    return Optional.empty();
  }

  @Override
  default Duration gap() {
    return Duration.ofSeconds(1);
  }
}
