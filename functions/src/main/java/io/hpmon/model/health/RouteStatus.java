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
 * How a route has fared.
 *
 * @param failingSince null while it works
 * @param failedAt when {@code error}, its latest, was seen; both outlast a recovery
 * @param notBefore as its {@code Retry-After} asked
 * @param refreshedAt when its open conditions were last sent again
 */
@Internal
public record RouteStatus(
    String route,
    @Nullable Instant failingSince,
    @Nullable Instant failedAt,
    @Nullable String error,
    @Nullable Instant notBefore,
    @Nullable Instant refreshedAt) {
  /** Stands for every route while the secret cannot be read. */
  public static final String ALL = "(all routes)";

  /** Stands for the routes whose names are not valid. */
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

  /** By failures that were seen, so that a gap between polls does not count. */
  public boolean failedFor(Duration length) {
    return failingSince != null
        && failedAt != null
        && !failedAt.isBefore(failingSince.plus(length));
  }
}
