package io.hpmon.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Receipt;
import io.hpmon.delivery.Relay;
import io.hpmon.delivery.destination.Destination;
import io.hpmon.delivery.route.Http;
import io.hpmon.delivery.route.RouteStore;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.model.Finding;
import io.hpmon.model.ScopeState;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.health.StrandedIncidents;
import io.hpmon.testing.Intercepted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Plants each {@link Defect} that concerns routes: in their store, secret, HTTP calls or delivery.
 */
record RouteDefects(Defect defect) {
  RouteStore plant(RouteStore routeStore) {
    return Intercepted.of(
        RouteStore.class,
        routeStore,
        (method, arguments, real) -> {
          switch (defect + " " + method) {
            case "EMPTY_THE_INBOX_BEFORE_COPYING move" ->
                routeStore.move(
                    moves(arguments)
                        .map(move -> new RouteStore.Move(move.from(), List.of()))
                        .toList());
            case "LEAVE_IN_THE_INBOX move" ->
                arguments[0] =
                    moves(arguments)
                        .map(move -> new RouteStore.Move(withWrongPosition(move.from()), move.to()))
                        .toList();
            case "FORGET_WHAT_IS_OPEN_ON_A_ROUTE opened" -> {
              return List.of();
            }
            case "MIX_UP_WHAT_IS_OPEN_ON_ROUTES opened" -> {
              return SimulatedRoutes.ROUTES.stream()
                  .flatMap(route -> routeStore.opened(route).stream())
                  .toList();
            }
            case "CLOSE_A_SHARED_INCIDENT_EARLY state" -> {
              return new ScopeState(((ScopeState) real.proceed()).head(), Map.of());
            }
            case "SEND_OLD_NUMBERS_AGAIN state" -> {
              var sent = new HashMap<String, Finding>();
              routeStore
                  .opened(SimulatedRoutes.TEAM)
                  .forEach(opened -> sent.put(opened.alert().key(), opened.alert().finding()));
              return CorruptedState.mapConditions(
                  (ScopeState) real.proceed(),
                  open -> open.with(sent.getOrDefault(open.finding().key(), open.finding())));
            }
            case "GIVE_A_NEW_ROUTE_NOTHING_THAT_IS_OPEN scopes" -> {
              return List.of();
            }
            case "FORGET_THAT_A_ROUTE_FAILS save" ->
                arguments[0] = ((RouteStatus) arguments[0]).working(null);
            default -> {}
          }
          return real.proceed();
        });
  }

  RoutesSecret.Source plant(RoutesSecret.Source source) {
    return () -> {
      String secret = new String(source.read(), UTF_8);
      return (switch (defect) {
            case IGNORE_A_MATCH -> secret.replaceAll(",\"match\":\\{.*?}", "");
            case TREAT_A_BROKEN_SECRET_AS_EMPTY -> secret.endsWith("}") ? secret : secret + "[]}";
            case TAKE_A_RENAMED_ROUTE_FOR_ANOTHER ->
                secret.replaceAll("(\"name\":\"\\w+ (\\w)\"[^}]*?\"url\":\"[^\"]*)", "$1?$2");
            default -> secret;
          })
          .getBytes(UTF_8);
    };
  }

  Consumer<StrandedIncidents> plant(Consumer<StrandedIncidents> reporter) {
    return defect == Defect.LIST_NO_STRANDED_INCIDENTS ? stranded -> {} : reporter;
  }

  Http plantInHttp(Http http) {
    return (endpoint, json) ->
        http.post(
            endpoint,
            switch (defect) {
              case RESOLVE_BY_ANOTHER_KEY ->
                  json.contains("\"event_action\":\"resolve\"")
                      ? json.replace("\"dedup_key\":\"", "\"dedup_key\":\"x")
                      : json;
              case KEEP_THE_FINGERPRINT_OF_A_WARNING ->
                  json.replaceFirst("(\\{key=\\\\\"(\\w{16}).*\"fingerprint\":\")\\w+", "$1$2");
              default -> json;
            });
  }

  /**
   * Wraps the sending to each route. Call it once per delivery, because it remembers whether the
   * route before failed.
   */
  Relay.LaneDrainer plantInDrainer(Relay.LaneDrainer drainer) {
    var failed = new AtomicBoolean();
    return (route, lane, deadline) -> {
      if (failed.get() && defect == Defect.STOP_AT_A_FAILING_ROUTE) {
        return Receipt.UNKNOWN;
      }
      Destination planted =
          switch (defect) {
            case NEWEST_FIRST_ON_A_ROUTE -> reversed(route);
            case STOP_AT_A_REFUSED_ALERT -> stoppingAtARefusal(route);
            default -> route;
          };
      Receipt receipt = drainer.drain(planted, lane, deadline);
      failed.set(!receipt.faults().isEmpty());
      return receipt;
    };
  }

  private static Destination stoppingAtARefusal(Destination route) {
    var refused = new AtomicBoolean();
    return Intercepted.of(
        Destination.class,
        route,
        (method, arguments, real) -> {
          Object reply = real.proceed();
          if (reply instanceof Destination.PreparedCall prepared) {
            return new Destination.PreparedCall(
                prepared.fits(),
                () -> {
                  List<Publisher.Result> results = prepared.call().get();
                  refused.set(
                      results.stream().anyMatch(Publisher.Result.Refused.class::isInstance));
                  return results;
                });
          }
          return method.equals("limitReached") && refused.get() ? true : reply;
        });
  }

  private static Destination reversed(Destination route) {
    return Intercepted.of(
        Destination.class,
        route,
        (method, arguments, real) -> {
          if (!method.equals("group")) {
            return real.proceed();
          }
          var groups = new ArrayList<>((List<?>) real.proceed());
          Collections.reverse(groups);
          return groups;
        });
  }

  private static Stream<RouteStore.Move> moves(Object[] arguments) {
    return ((List<?>) arguments[0]).stream().map(RouteStore.Move.class::cast);
  }

  private static Envelope withWrongPosition(Envelope envelope) {
    return new Envelope(
        envelope.lane(), envelope.sequence(), envelope.alert(), envelope.position() + "-");
  }
}
