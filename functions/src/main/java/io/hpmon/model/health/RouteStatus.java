package io.hpmon.model.health;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Whether deliveries to a route work.
 *
 * @param failingSince null while the route works
 * @param failedAt when the latest {@code error} was seen; both are kept after a recovery
 * @param notBefore the earliest next attempt, from a {@code Retry-After} header
 * @param refreshedAt when the route's open conditions were last sent again
 * @param entry null if the second release stored this status
 */
@Internal
public record RouteStatus(
    String route,
    @Nullable Instant failingSince,
    @Nullable Instant failedAt,
    @Nullable String error,
    @Nullable Instant notBefore,
    @Nullable Instant refreshedAt,
    @Nullable StoredRoute entry) {
  /** The name used for all routes together while the secret cannot be read. */
  public static final String ALL = "(all routes)";

  /** The name used for the routes whose own names are not valid. */
  public static final String UNNAMED = "(unnamed routes)";

  public static RouteStatus untried(String route, String id) {
    return new RouteStatus(route, null, null, null, null, null, StoredRoute.unknown(id));
  }

  /** The second release stored a route's backlog and open conditions under its name. */
  public StoredRoute entryOrUnknown() {
    return entry != null ? entry : StoredRoute.unknown(route);
  }

  public String id() {
    return entryOrUnknown().id();
  }

  /** Whether the route is no longer in the secret, and only has to be deleted. */
  public boolean removed() {
    StoredRoute.Departure departure = entryOrUnknown().departure();
    return departure != null && departure.removed();
  }

  public RouteStatus with(StoredRoute other) {
    return with(route, other);
  }

  public RouteStatus with(String name, StoredRoute other) {
    return new RouteStatus(name, failingSince, failedAt, error, notBefore, refreshedAt, other);
  }

  public RouteStatus withoutPause() {
    return new RouteStatus(route, failingSince, failedAt, error, null, refreshedAt, entry);
  }

  public RouteStatus failed(String why, Instant now, @Nullable Instant retryAt) {
    return new RouteStatus(
        route, requireNonNullElse(failingSince, now), now, why, retryAt, refreshedAt, entry);
  }

  public RouteStatus working(@Nullable Instant refreshed) {
    return new RouteStatus(
        route, null, failedAt, error, null, refreshed != null ? refreshed : refreshedAt, entry);
  }

  /** Measured up to the last failure that was seen, so that a gap between polls does not count. */
  public boolean failedFor(Duration length) {
    return failingSince != null
        && failedAt != null
        && !failedAt.isBefore(failingSince.plus(length));
  }
}
