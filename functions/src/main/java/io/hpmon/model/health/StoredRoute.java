package io.hpmon.model.health;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the table knows of a route's entry in the secret, by which an edit is noticed. It holds no
 * secret.
 *
 * @param id names the route's backlog and open conditions in the table. It stays the same when the
 *     route is renamed
 * @param target null until the entry has had a valid URL and key
 * @param match the last valid filter; empty until there has been one
 * @param invalid the entry has an error at present. A function with an older copy of the secret
 *     sees from this that it must read the secret again
 * @param departure set from the moment that the route leaves a target, until its incidents there
 *     have been reported
 * @param catchUpAfter set while the route has yet to be given the open conditions of the scopes
 *     whose ids sort after this
 */
@Internal
public record StoredRoute(
    String id,
    @Nullable Target target,
    Map<String, List<String>> match,
    boolean invalid,
    @Nullable Departure departure,
    @Nullable String catchUpAfter) {
  /** The receiver of a route. {@code hash} is a hash of its URL and key. */
  public record Target(String service, String hash) {}

  /**
   * The route was removed, or was given another URL or key.
   *
   * @param target the one that it left; null if that was never stored
   */
  public record Departure(@Nullable Target target, Instant at, boolean removed) {}

  public static StoredRoute unknown(String id) {
    return new StoredRoute(id, null, Map.of(), false, null, null);
  }

  public StoredRoute with(@Nullable Departure other) {
    return new StoredRoute(id, target, match, invalid, other, catchUpAfter);
  }

  public StoredRoute catchingUpAfter(@Nullable String scopeId) {
    return new StoredRoute(id, target, match, invalid, departure, scopeId);
  }

  /** If an earlier departure is not yet reported, the open incidents are still at that target. */
  public StoredRoute leavingItsTarget(Instant now, boolean removed) {
    return with(
        departure != null
            ? new Departure(departure.target(), departure.at(), removed)
            : new Departure(target, now, removed));
  }
}
