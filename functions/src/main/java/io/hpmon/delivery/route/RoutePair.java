package io.hpmon.delivery.route;

import io.hpmon.delivery.Lane;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.delivery.route.config.Routes;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.health.StoredRoute;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One route, as the secret has it and as the table has it. They differ after the secret was edited.
 *
 * @param entry null if the secret does not have the route
 * @param removed the secret certainly does not have it
 */
record RoutePair(RouteStatus status, @Nullable Entry entry, boolean removed, boolean isNew) {
  /**
   * An entry of the secret.
   *
   * @param route null if the entry is invalid
   */
  record Entry(String name, StoredRoute.@Nullable Target target, @Nullable Route route) {}

  /** The ways to recognize a stored route in an entry, the surest first. */
  private static final List<BiPredicate<Entry, RouteStatus>> SIGNS =
      List.of(
          (entry, status) -> sameTarget(entry, status) && entry.name().equals(status.route()),
          // Renamed. Several routes may have one target, and then their filters tell them apart.
          (entry, status) -> sameTarget(entry, status) && sameMatch(entry, status),
          RoutePair::sameTarget,
          (entry, status) -> entry.name().equals(status.route()));

  /** A pair for each stored route, and for each new one. */
  static List<RoutePair> all(Routes routes, List<RouteStatus> statuses) {
    var entries = new ArrayList<Entry>();
    routes
        .names()
        .forEach(
            name ->
                entries.add(
                    new Entry(name, routes.targets().get(name), routes.route(name).orElse(null))));
    var unpaired = new ArrayList<>(statuses);
    var pairs = new ArrayList<RoutePair>();
    for (BiPredicate<Entry, RouteStatus> sign : SIGNS) {
      for (Entry entry : List.copyOf(entries)) {
        unpaired.stream()
            .filter(status -> !status.removed() && sign.test(entry, status))
            .findFirst()
            .ifPresent(
                status -> {
                  pairs.add(new RoutePair(status, entry, false, false));
                  unpaired.remove(status);
                  entries.remove(entry);
                });
      }
    }
    // A route that seems removed may be one whose name is invalid, or be newer than these routes.
    boolean certain = routes.confirmed() && routes.fault(RouteStatus.UNNAMED).isEmpty();
    for (RouteStatus status : unpaired) {
      boolean removed = status.route().equals(RouteStatus.ALL) ? !routes.unknown() : certain;
      pairs.add(new RoutePair(status, null, removed || status.removed(), false));
    }
    for (Entry entry : routes.confirmed() ? entries : List.<Entry>of()) {
      pairs.add(
          new RoutePair(
              RouteStatus.untried(entry.name(), freeId(entry.name(), pairs)), entry, false, true));
    }
    return pairs;
  }

  /** A renamed route may still have this name as its id. */
  private static String freeId(String name, List<RoutePair> pairs) {
    return Stream.iterate(name, id -> id + "+")
        .filter(id -> pairs.stream().noneMatch(pair -> pair.status.id().equals(id)))
        .findFirst()
        .orElseThrow();
  }

  private static boolean sameTarget(Entry entry, RouteStatus status) {
    return entry.target() != null && entry.target().equals(status.entryOrUnknown().target());
  }

  private static boolean sameMatch(Entry entry, RouteStatus status) {
    return entry.route() != null
        && entry.route().match().allowed().equals(status.entryOrUnknown().match());
  }

  Lane lane() {
    return Lane.route(status.id());
  }

  /** The same pair, with the status as it has been read or written since. */
  RoutePair with(RouteStatus stored) {
    return new RoutePair(stored, entry, removed || stored.removed(), false);
  }

  /** Whether the table has only the route's name so far. Nothing has been sent to such a route. */
  boolean onlyAdded() {
    return entry != null && StoredRoute.unknown(status.id()).equals(status.entry());
  }

  /** Whether the table does not yet have what the secret says. */
  boolean edited() {
    return isNew || (removed ? !status.removed() : !updated(Instant.EPOCH).equals(status));
  }

  /**
   * The route to send with. It is empty while the route is invalid, or an edit is not stored yet.
   */
  Optional<Route> usable() {
    return Optional.ofNullable(entry == null || removed || edited() ? null : entry.route());
  }

  /** Whether the table lacks an edit, or the route has yet to be given some open conditions. */
  boolean needsTheStage() {
    return edited() || catchUpAfter().isPresent();
  }

  /** See {@link StoredRoute#catchUpAfter}. It is empty while the route cannot be used. */
  Optional<String> catchUpAfter() {
    return usable().map(route -> status.entryOrUnknown().catchUpAfter());
  }

  /** The status that agrees with the secret. */
  RouteStatus updated(Instant now) {
    StoredRoute was = status.entryOrUnknown();
    if (removed) {
      return status.with(was.leavingItsTarget(now, true));
    } else if (entry == null) {
      return status;
    }
    Route route = entry.route();
    if (route == null) {
      // An invalid route keeps its target, since the edit that broke it may be undone.
      StoredRoute.Target target = was.target() != null ? was.target() : entry.target();
      return status.with(
          entry.name(),
          new StoredRoute(
              was.id(), target, was.match(), true, was.departure(), was.catchUpAfter()));
    }
    boolean moved = was.target() != null && !sameTarget(entry, status);
    StoredRoute.Departure departure = (moved ? was.leavingItsTarget(now, false) : was).departure();
    // A route that the second release stored has had the open conditions.
    boolean catchesUp =
        status.entry() != null && !(sameTarget(entry, status) && sameMatch(entry, status));
    return (moved ? status.withoutPause() : status)
        .with(
            entry.name(),
            new StoredRoute(
                was.id(),
                entry.target(),
                route.match().allowed(),
                false,
                departure,
                catchesUp ? "" : was.catchUpAfter()));
  }
}
