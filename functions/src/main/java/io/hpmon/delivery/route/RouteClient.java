package io.hpmon.delivery.route;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.Publisher.Result.Refused.About;
import io.hpmon.delivery.route.config.Redaction;
import io.hpmon.delivery.route.config.Route;
import io.hpmon.delivery.route.service.RouteService;
import io.hpmon.model.Text;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Json;
import io.hpmon.support.Time;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Makes the calls of one delivery to one route, within the limits of its service. */
final class RouteClient {
  /** A {@code Retry-After} up to this long is slept through, and the call is made again. */
  private static final Duration LONGEST_SLEEP = Duration.ofSeconds(5);

  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

  private static final int MAX_QUOTED = 200;

  /** These statuses say that the request is at fault. */
  private static final Set<Integer> BAD_CONTENT = Set.of(400, 413, 422);

  /**
   * These usually mean that the route is broken. But a firewall or a bug can give them for one
   * alert.
   */
  private static final Set<Integer> PERHAPS_BAD_CONTENT = Set.of(403, 500);

  record Answer(Result result, boolean mayBeAboutTheAlerts) {}

  private final Route route;
  private final RouteService service;
  private final Http http;
  private final Time time;
  private final AtomicInteger calls;
  private Duration nextCall;
  private boolean outOfCalls;
  private @Nullable Instant retryAt;

  /** {@code calls} counts this poll's calls to the route, since a poll may deliver twice. */
  RouteClient(Route route, Http http, Time time, AtomicInteger calls) {
    this.route = route;
    this.service = RouteService.of(route);
    this.http = http;
    this.time = time;
    this.calls = calls;
    this.nextCall = time.elapsed();
  }

  boolean limitReached() {
    return retryAt != null || outOfCalls || callsLeft() <= 0;
  }

  /**
   * Whether this poll has that many calls left. If not, the limit counts as reached, so that no
   * later alert overtakes the one that has to wait.
   */
  boolean reserve(int needed) {
    outOfCalls |= needed > callsLeft();
    return !outOfCalls;
  }

  /** When the service allows the next call, or null if it has not asked for a pause. */
  @Nullable Instant retryAt() {
    return retryAt;
  }

  /** Posts the bodies in order, and stops at the first that is not accepted. */
  Answer post(List<Object> bodies) {
    for (int index = 0; index < bodies.size(); index++) {
      Object body = bodies.get(index);
      Http.Reply reply = call(body);
      Duration pause = pause(reply);
      if (pause != null
          && pause.compareTo(LONGEST_SLEEP) <= 0
          && callsLeft() >= bodies.size() - index) {
        time.sleep(pause);
        reply = call(body);
        pause = pause(reply);
      }
      retryAt = pause == null ? null : time.now().plus(pause);
      Result result = result(reply);
      if (!(result instanceof Result.Accepted)) {
        return new Answer(
            result,
            BAD_CONTENT.contains(reply.status()) || PERHAPS_BAD_CONTENT.contains(reply.status()));
      }
    }
    return new Answer(new Result.Accepted(), false);
  }

  private int callsLeft() {
    return service.callsPerPoll() - calls.get();
  }

  private Http.Reply call(Object body) {
    time.sleep(nextCall.minus(time.elapsed()));
    Http.Reply reply = http.post(route.endpoint(), Json.write(body));
    calls.addAndGet(reply.status() / 100 == 2 || service.countsFailedCalls() ? 1 : 0);
    nextCall = time.elapsed().plus(service.gap());
    return reply;
  }

  private Result result(Http.Reply reply) {
    int status = reply.status();
    if (status / 100 == 2) {
      return new Result.Accepted();
    } else if (status == 0) {
      return new Result.Unsure(reply.text());
    } else if (status / 100 == 3) {
      return new Result.Refused(
          "HTTP " + status + ", a redirect, which is not followed", About.DESTINATION);
    }
    String reason =
        ("HTTP " + status + " " + Text.clip(new Redaction(route).apply(reply.text()), MAX_QUOTED))
            .strip();
    return status / 100 != 4 || status == 408
        ? new Result.Unsure(reason)
        : new Result.Refused(
            reason, BAD_CONTENT.contains(status) ? About.CONTENT : About.DESTINATION);
  }

  /** The pause that the reply asks for, or null if it asks for none. */
  private @Nullable Duration pause(Http.Reply reply) {
    if (reply.status() != 429 && (reply.status() != 503 || reply.retryAfter() == null)) {
      return null;
    }
    String after = requireNonNullElse(reply.retryAfter(), "30").strip();
    try {
      Duration requested =
          after.matches("\\d{1,15}")
              ? Duration.ofSeconds(Long.parseLong(after))
              : Duration.between(time.now(), RFC_1123_DATE_TIME.parse(after, Instant::from));
      return Collections.min(List.of(LONGEST_PAUSE, requested));
    } catch (DateTimeException e) {
      ErrorLog.log(
          "reading the Retry-After of the route " + route.name(),
          new IllegalArgumentException("it is neither seconds nor a date"));
      return Duration.ofSeconds(30);
    }
  }
}
