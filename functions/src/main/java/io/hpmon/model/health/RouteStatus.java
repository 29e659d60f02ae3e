package io.hpmon.model.health;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Whether deliveries to a route work.
 *
 * @param failingSince null while the route works
 * @param failedAt when the latest {@code error} was seen; both are kept after a recovery
 * @param notBefore the earliest next attempt, from a {@code Retry-After} header
 * @param refreshedAt when the route's open conditions were last sent again
 */
@Internal
public record RouteStatus(
    String route,
    @Nullable Instant failingSince,
    @Nullable Instant failedAt,
    @Nullable String error,
    @Nullable Instant notBefore,
    @Nullable Instant refreshedAt) {
  /** The name used for all routes together while the secret cannot be read. */
  public static final String ALL = "(all routes)";

  /** The name used for the routes whose own names are not valid. */
  public static final String UNNAMED = "(unnamed routes)";

  public static RouteStatus untried(String route) {
    return new RouteStatus(route, null, null, null, null, null);
  }

  public static Map<String, RouteStatus> byName(List<RouteStatus> statuses) {
    var byName = new TreeMap<String, RouteStatus>();
    statuses.forEach(status -> byName.put(status.route, status));
    return byName;
  }

  public RouteStatus failed(String why, Instant now, @Nullable Instant retryAt) {
    return new RouteStatus(
        route, requireNonNullElse(failingSince, now), now, why, retryAt, refreshedAt);
  }

  public RouteStatus working(@Nullable Instant refreshed) {
    return new RouteStatus(
        route, null, failedAt, error, null, refreshed != null ? refreshed : refreshedAt);
  }

  /** Measured up to the last failure that was seen, so that a gap between polls does not count. */
  public boolean failedFor(Duration length) {
    return failingSince != null
        && failedAt != null
        && !failedAt.isBefore(failingSince.plus(length));
  }
}
