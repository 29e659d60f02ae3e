package io.hpmon.delivery.route;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.Publisher.Result.Refused.About;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Json;
import io.hpmon.support.Time;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the calls of one delivery to one route, within the limits of its service. */
final class RouteClient {
  /** A {@code Retry-After} up to this long is slept through, and the call is made again. */
  private static final Duration LONGEST_SLEEP = Duration.ofSeconds(5);

  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

  /** A wrong key looks like a bad message, so this many refusals mean that the route is broken. */
  private static final int REFUSALS_IN_A_ROW = 10;

  private final Route route;
  private final RouteService service;
  private final Http http;
  private final Time time;
  private Duration nextCall;
  private int calls;
  private boolean outOfCalls;
  private int refusals;
  private @Nullable Instant retryAt;

  RouteClient(Route route, Http http, Time time) {
    this.route = route;
    this.service = route.service();
    this.http = http;
    this.time = time;
    this.nextCall = time.elapsed();
  }

  boolean limitReached() {
    return retryAt != null
        || refusals >= REFUSALS_IN_A_ROW
        || outOfCalls
        || calls >= service.callsPerDelivery();
  }

  /**
   * Whether this delivery has that many calls left. If not, the limit counts as reached, so that no
   * later alert overtakes the one that has to wait.
   */
  boolean reserve(int needed) {
    outOfCalls |= needed > service.callsPerDelivery() - calls;
    return !outOfCalls;
  }

  /** When the service allows the next call, or null if it has not asked for a pause. */
  @Nullable Instant retryAt() {
    return retryAt;
  }

  /** Posts the bodies in order, and stops at the first that is not accepted. */
  Result post(List<Object> bodies) {
    for (Object body : bodies) {
      Http.Reply reply = call(body);
      Duration pause = pause(reply);
      if (pause != null && pause.compareTo(LONGEST_SLEEP) <= 0) {
        time.sleep(pause);
        reply = call(body);
        pause = pause(reply);
      }
      retryAt = pause == null ? null : time.now().plus(pause);
      Result result = result(reply);
      refusals = result instanceof Result.Refused ? refusals + 1 : 0;
      if (!(result instanceof Result.Accepted)) {
        return result;
      }
    }
    return new Result.Accepted();
  }

  private Http.Reply call(Object body) {
    time.sleep(nextCall.minus(time.elapsed()));
    calls++;
    Http.Reply reply = http.post(route.url(), route.authorization(), Json.write(body));
    nextCall = time.elapsed().plus(service.gap());
    return reply;
  }

  private static Result result(Http.Reply reply) {
    int status = reply.status();
    // A reply may contain the key or the URL, so only a code like Slack's no_service is reported.
    boolean errorCode = reply.text().matches("[a-z]{2,12}(_[a-z]{2,12}){1,4}");
    String reason =
        status == 0 ? reply.text() : "HTTP " + status + (errorCode ? " " + reply.text() : "");
    if (status / 100 == 2) {
      return new Result.Accepted();
    } else if (status / 100 == 3) {
      return new Result.Refused(reason + ", a redirect, which is not followed", About.DESTINATION);
    } else if (status / 100 != 4 || status == 408) {
      return new Result.Unsure(reason);
    }
    return new Result.Refused(
        reason, Set.of(400, 413, 422).contains(status) ? About.CONTENT : About.DESTINATION);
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
