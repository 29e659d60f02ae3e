package io.hpmon.delivery.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.health.BadRoute;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the routes secret holds: the routes that can be used, and what is wrong with the rest. */
@Internal
public record Routes(List<Route> valid, List<BadRoute> bad) {
  public static final int MOST = 50;

  /** A secret holds no more. */
  public static final int MAX_BYTES = 64 * 1024;

  public static Routes parse(byte[] secret) {
    if (secret.length > MAX_BYTES) {
      return unread("it is over 64 KiB, which is all that a secret holds");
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
    Optional<?> stray =
        top.keySet().stream()
            .filter(field -> !Set.of("routes", "$schema").contains(field))
            .findFirst();
    if (stray.isPresent()) {
      return unread(RouteParser.quoted(stray.get()) + " is not a field: only routes is");
    } else if (entries.size() > MOST) {
      return unread("routes: there are " + entries.size() + ", and " + MOST + " is the most");
    }
    return of(entries);
  }

  static Routes unread(String why) {
    return new Routes(List.of(), List.of(new BadRoute(RouteStatus.ALL, List.of(why))));
  }

  /** These, still to be used though the secret cannot be read again. */
  Routes unconfirmed(BadRoute why) {
    return new Routes(
        valid,
        Stream.concat(
                bad.stream().filter(one -> !one.route().equals(RouteStatus.ALL)), Stream.of(why))
            .toList());
  }

  /** Whether nothing is known of which routes there are. */
  boolean unknown() {
    return names().equals(List.of(RouteStatus.ALL));
  }

  /** What is wrong with this route, or this stand-in. */
  Optional<BadRoute> fault(String route) {
    return bad.stream().filter(one -> one.route().equals(route)).findFirst();
  }

  /** With those that seem removed too, while any route's name is not known: it may be theirs. */
  List<String> names(Collection<RouteStatus> earlier) {
    boolean allNamed = fault(RouteStatus.UNNAMED).isEmpty() && fault(RouteStatus.ALL).isEmpty();
    return allNamed
        ? names()
        : Stream.concat(
                names().stream(),
                earlier.stream()
                    .map(RouteStatus::route)
                    .filter(name -> !name.equals(RouteStatus.ALL)))
            .distinct()
            .toList();
  }

  private List<String> names() {
    return Stream.concat(valid.stream().map(Route::name), bad.stream().map(BadRoute::route))
        .toList();
  }

  private static Routes of(List<?> entries) {
    var valid = new LinkedHashMap<String, Route>();
    var errors = new LinkedHashMap<String, List<String>>();
    var names = new HashSet<String>();
    for (int index = 0; index < entries.size(); index++) {
      var entry = new RouteParser(entries.get(index));
      String name = requireNonNullElse(entry.name(), RouteStatus.UNNAMED);
      var own = new ArrayList<>(entry.errors());
      if (entry.name() == null) {
        String place = "route " + (index + 1) + ", ";
        own.replaceAll(error -> place + error);
      } else if (!names.add(name)) {
        own.add("name: two routes have it");
      }
      if (own.isEmpty()) {
        valid.put(name, requireNonNull(entry.route()));
      } else {
        errors.computeIfAbsent(name, unused -> new ArrayList<>()).addAll(own);
      }
    }
    valid.keySet().removeAll(errors.keySet());
    return new Routes(
        List.copyOf(valid.values()),
        errors.entrySet().stream().map(one -> new BadRoute(one.getKey(), one.getValue())).toList());
  }
}
