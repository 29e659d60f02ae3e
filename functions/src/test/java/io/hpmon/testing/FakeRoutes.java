package io.hpmon.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.delivery.Routing;
import io.hpmon.delivery.route.Http;
import io.hpmon.delivery.route.RouteRelay;
import io.hpmon.delivery.route.config.Endpoint;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.poll.health.RouteChangeReporter;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.Json;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A fake routes secret, and the fake services that its routes post to. A route's URL is {@code
 * https://to.test/NAME}.
 */
public final class FakeRoutes implements Http {
  public static final String KEY = "0123456789abcdef0123456789abcdef";
  public static final Reply OK = new Reply(200, "ok", null);

  public record Post(String route, String json, Duration at) {}

  public final List<Post> accepted = new ArrayList<>();
  public BiFunction<String, String, Reply> verdict = (route, json) -> OK;
  public String secret;
  public RoutesSecret.Unread failure;
  public int calls;
  public int reads;

  /** Set this to a real HTTP client when the routes were made by {@link #routeAt}. */
  public Http http = this;

  private final Time time;
  private final RoutesSecret cache;

  public FakeRoutes(Time time, String... routes) {
    this.time = time;
    this.cache = new RoutesSecret(this::read, time, Duration.ofMinutes(1));
    set(routes);
  }

  /**
   * The JSON of one route. {@code more} holds further fields, written with single quotes in place
   * of double quotes.
   */
  public static String route(String name, String to, String... more) {
    return Stream.concat(
            Stream.of(
                "'name':'"
                    + name
                    + "','to':'"
                    + to
                    + "','url':'https://to.test/"
                    + name
                    + "'"
                    + (to.equals("pagerduty") ? ",'routingKey':'" + KEY + "'" : "")),
            Stream.of(more))
        .collect(Collectors.joining(",", "{", "}"));
  }

  /** A route to a server on loopback. */
  public static String routeAt(String url, String name, String to, String... more) {
    return route(name, to, more)
        .replace("https://to.test/" + name + "'", url + "','allowHttp':true");
  }

  public void set(String... routes) {
    secret = ("{'routes':[" + String.join(",", routes) + "]}").replace('\'', '"');
  }

  public void answer(int status, String retryAfter) {
    verdict = (route, json) -> new Reply(status, "no", retryAfter);
  }

  public RouteRelay relay(MonitorStore store, Routing routing) {
    return relay(store, routing, cache, true);
  }

  /** The relay of another process, which has a copy of the secret of its own. */
  public RouteRelay otherRelay(MonitorStore store, Routing routing) {
    return relay(store, routing, new RoutesSecret(this::read, time, Duration.ofMinutes(1)), true);
  }

  /** As under sam local. */
  public RouteRelay localRelay(MonitorStore store) {
    return relay(store, new Routing(true, true), cache, false);
  }

  private RouteRelay relay(
      MonitorStore store, Routing routing, RoutesSecret copy, boolean deployed) {
    return new RouteRelay(
        store,
        store.routeStore(),
        copy,
        new RouteChangeReporter(store, routing, Harness.HOME, ZoneOffset.UTC, time),
        new RouteRelay.Setup(
            http, time, ZoneOffset.UTC, Duration.ofMinutes(1), Tasks.SERIAL, deployed));
  }

  /** The same route under another name. Its URL, by which {@link #of} knows it, stays. */
  public static String renamed(String route, String name) {
    return route.replaceFirst("'name':'[^']*'", "'name':'" + name + "'");
  }

  public List<String> of(String route) {
    return accepted.stream().filter(post -> post.route().equals(route)).map(Post::json).toList();
  }

  /** The {@code event_action} of each event that this PagerDuty route accepted. */
  public List<String> actions(String route) {
    return of(route).stream().map(json -> Json.parse(json).text("event_action")).toList();
  }

  @Override
  public Reply post(Endpoint endpoint, String json) {
    calls++;
    String route = endpoint.url().getPath().split("/", -1)[1];
    Reply reply = verdict.apply(route, json);
    if (reply.status() / 100 == 2) {
      accepted.add(new Post(route, json, time.elapsed()));
    }
    return reply;
  }

  private byte[] read() throws RoutesSecret.Unread {
    reads++;
    if (failure != null) {
      throw failure;
    }
    return secret.getBytes(UTF_8);
  }
}
