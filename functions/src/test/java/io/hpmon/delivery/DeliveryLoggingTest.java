package io.hpmon.delivery;

import static io.hpmon.testing.FakeRoutes.route;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.route.Http;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.ErrorLog;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When delivery catches a failure and carries on, the failure must still be logged. */
class DeliveryLoggingTest extends Harness {
  private final List<String> logged = new ArrayList<>();

  @BeforeEach
  void anAlertAndALog() {
    ErrorLog.logTo((doing, error) -> logged.add(doing + ": " + error.getMessage()));
    account.quota("vision").set("UpdateFailed", "no");
  }

  @AfterEach
  void noLog() {
    ErrorLog.logTo((doing, error) -> {});
  }

  private MonitorStore failingAt(Lane lane) {
    return Intercepted.of(
        MonitorStore.class,
        store,
        (method, arguments, real) -> {
          if (method.equals("waiting") && arguments[0].equals(lane)) {
            throw new IllegalStateException("hot key");
          }
          return real.proceed();
        });
  }

  @Test
  void aTopicThatThrowsAndALaneThatCannotBeReadAreLogged() {
    sns.verdict =
        (topic, message) -> {
          throw new IllegalStateException("no client");
        };
    lead(monitor(failingAt(Lane.events(HOME)), scope -> account));
    assertThat(logged).contains("sending to MAIL: no client", "delivering to EVENT: hot key");
  }

  @Test
  void aRouteThatRefusesAndOneWhoseLaneCannotBeReadAreLogged() {
    routes = new FakeRoutes(time, route("first", "slack"), route("second", "slack"));
    routes.verdict = (route, json) -> new Http.Reply(429, "", "soon");
    Monitor.Run run = lead(monitor(failingAt(Lane.route("first")), scope -> account));
    assertThat(run.receipt().faults()).containsExactly("route first: hot key");
    assertThat(logged)
        .containsExactly(
            "delivering to the route first: hot key",
            "reading the Retry-After of the route second: it is neither seconds nor a date",
            "sending to the route second: HTTP 429");
  }

  @Test
  void anInvalidSecretIsLoggedWithoutItsText() {
    routes = new FakeRoutes(time, FakeRoutes.routeAt("https://a/SECRET^", "first", "slack"));
    poll();
    routes.secret = "SECRET";
    poll();
    assertThat(String.join("\n", logged))
        .contains(
            "reading a route's url: Illegal character", "reading the routes: it is not valid JSON")
        .doesNotContain("SECRET");
  }
}
