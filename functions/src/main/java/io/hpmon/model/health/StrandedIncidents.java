package io.hpmon.model.health;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The incidents that are open at a target which a route has left.
 *
 * @param routeId with the time of {@code departure}, it tells this change from any other
 */
@Internal
public record StrandedIncidents(
    String route, String routeId, StoredRoute.Departure departure, List<Incident> incidents) {
  /**
   * One incident, by its first alert.
   *
   * @param id PagerDuty's dedup key or the webhook's fingerprint; null if the service is not known
   */
  public record Incident(@Nullable String id, String key, String title, Instant since) {}
}
