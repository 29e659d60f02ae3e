package io.hpmon.delivery.route.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import io.hpmon.Internal;
import io.hpmon.model.health.BadRoute;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.health.StoredRoute;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the routes secret holds: the routes that can be used, and what is wrong with the rest.
 *
 * @param targets by name, the target of each route whose URL and key can be read, even if it is
 *     invalid
 */
@Internal
public record Routes(
    List<Route> valid, List<BadRoute> bad, Map<String, StoredRoute.Target> targets) {
  public static final int MOST = 50;

  /** The size limit of a secret in Secrets Manager. */
  public static final int MAX_BYTES = 64 * 1024;

  public static Routes parse(byte[] secret) {
    if (secret.length > MAX_BYTES) {
      return unread("it is over 64 KiB, which is the size limit of a secret");
    }
    Object json;
    try {
      json = Json.parseSecret(secret);
    } catch (IllegalArgumentException e) {
      ErrorLog.log("reading the routes", e);
      return unread(ErrorLog.reason(e));
    }
    if (!(json instanceof Map<?, ?> top) || !(top.get("routes") instanceof List<?> entries)) {
      return unread("routes: it must be an object like {\"routes\": [...]}");
    }
    for (Object field : top.keySet()) {
      if (!Set.of("routes", "$schema").contains(field)) {
        return unread(EntryFields.quoted(field) + " is not a field: only routes is");
      }
    }
    if (entries.size() > MOST) {
      return unread("routes: there are " + entries.size() + ", and the limit is " + MOST);
    }
    return of(entries);
  }

  static Routes unread(String why) {
    return new Routes(List.of(), List.of(new BadRoute(RouteStatus.ALL, List.of(why))), Map.of());
  }

  /** These routes, which stay in use, with the reason why the secret could not be read again. */
  Routes unconfirmed(BadRoute why) {
    var earlier = bad.stream().filter(fault -> !fault.route().equals(RouteStatus.ALL));
    return new Routes(valid, Stream.concat(earlier, Stream.of(why)).toList(), targets);
  }

  /** Whether the secret as a whole is unusable, so that no route is known. */
  public boolean unknown() {
    return names().isEmpty() && !confirmed();
  }

  /** False if the last read of the secret failed, so that these routes may be out of date. */
  public boolean confirmed() {
    return fault(RouteStatus.ALL).isEmpty();
  }

  public Optional<Route> route(String name) {
    return valid.stream().filter(route -> route.name().equals(name)).findFirst();
  }

  /** The errors of a route, or of a placeholder such as {@link RouteStatus#UNNAMED}. */
  public Optional<BadRoute> fault(String route) {
    return bad.stream().filter(fault -> fault.route().equals(route)).findFirst();
  }

  /**
   * The names of the valid and the invalid routes. Those without one are {@link
   * RouteStatus#UNNAMED}.
   */
  public List<String> names() {
    return Stream.concat(valid.stream().map(Route::name), bad.stream().map(BadRoute::route))
        .filter(not(RouteStatus.ALL::equals))
        .toList();
  }

  private static Routes of(List<?> entries) {
    var valid = new LinkedHashMap<String, Route>();
    var errors = new LinkedHashMap<String, List<String>>();
    var names = new HashSet<String>();
    var targets = new HashMap<String, StoredRoute.Target>();
    for (int index = 0; index < entries.size(); index++) {
      var entry = new RouteParser(entries.get(index));
      String name = requireNonNullElse(entry.name(), RouteStatus.UNNAMED);
      var entryErrors = new ArrayList<>(entry.errors());
      if (entry.name() == null) {
        String place = "route " + (index + 1) + ", ";
        entryErrors.replaceAll(error -> place + error);
      } else if (!names.add(name)) {
        entryErrors.add("name: two routes have it");
        targets.remove(name);
      } else if (entry.target() != null) {
        targets.put(name, entry.target());
      }
      if (entryErrors.isEmpty()) {
        valid.put(name, requireNonNull(entry.route()));
      } else {
        errors.computeIfAbsent(name, unused -> new ArrayList<>()).addAll(entryErrors);
      }
    }
    valid.keySet().removeAll(errors.keySet());
    var bad = new ArrayList<BadRoute>();
    errors.forEach((name, reasons) -> bad.add(new BadRoute(name, reasons)));
    return new Routes(List.copyOf(valid.values()), List.copyOf(bad), targets);
  }
}
