package io.hpmon.aws;

import static io.hpmon.testing.FakeRoutes.KEY;
import static io.hpmon.testing.FakeRoutes.routeAt;
import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.poll.commit.Acknowledger;
import io.hpmon.support.ErrorLog;
import io.hpmon.testing.FakePagerDuty;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.FakeSlack;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Loopback;
import io.hpmon.testing.Vendor;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the poll, with the real RouteHttp and TLS, against fake servers that enforce the limits of
 * PagerDuty and Slack.
 */
class PagerDutyAndSlackTest extends Harness {
  private static Certificate certificate;

  private final FakePagerDuty pagerDuty = new FakePagerDuty();
  private final FakeSlack slack = new FakeSlack(time);
  private final StringWriter log = new StringWriter();
  private Loopback server;

  @BeforeAll
  static void certify(@TempDir Path folder) throws Exception {
    certificate = Certificate.of("ip:127.0.0.1", folder);
  }

  @BeforeEach
  void listen() throws IOException {
    server =
        new Loopback(
            exchange ->
                (exchange.getRequestURI().getPath().startsWith("/v2") ? pagerDuty : slack)
                    .handle(exchange),
            certificate.server());
    routes =
        new FakeRoutes(
            time,
            routeAt(server.url() + FakePagerDuty.PATH, "oncall", "pagerduty", certificate.field()),
            routeAt(server.url() + FakeSlack.PATH, "chat", "slack", certificate.field()));
    routes.http = new RouteHttp(Duration.ofMinutes(1));
    ErrorLog.logTo((doing, error) -> error.printStackTrace(new PrintWriter(log.append(doing))));
  }

  @AfterEach
  void stop() {
    ErrorLog.logTo((doing, error) -> {});
    server.close();
  }

  private Map<String, String> errors() {
    return store.routeStore().statuses().stream()
        .filter(status -> status.failingSince() != null)
        .collect(Collectors.toMap(RouteStatus::route, RouteStatus::error));
  }

  @Test
  void anIncidentIsOpenedAcknowledgedAndResolvedAndANewFailureOpensAnother() {
    var quota = account.quota("vision").set("UpdateFailed", "no");
    poll();
    assertThat(pagerDuty.incidents()).containsExactly("compute-quota.failed triggered");

    new Acknowledger(store, new Routing(false, true), time)
        .acknowledge(HOME, Set.of(raised.get(0).key()), "me", "on it", null);
    poll();
    assertThat(pagerDuty.incidents()).containsExactly("compute-quota.failed acknowledged");

    quota.set("Updated", null);
    poll();
    quota.set("UpdateFailed", "again");
    pollAfter("1d");
    assertThat(pagerDuty.incidents())
        .containsExactly("compute-quota.failed resolved", "compute-quota.failed triggered");
    assertThat(pagerDuty.refusals).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 150})
  void pagerDutyAndSlackAcceptAStormOfLongAlerts(int quotas) {
    IntStream.range(0, quotas)
        .forEach(
            team ->
                account
                    .quota("t".repeat(55) + team)
                    .set("UpdateFailed", "<!channel> 語😀" + "&".repeat(5000)));
    poll();
    poll();

    assertThat(pagerDuty.incidents()).hasSize(quotas);
    assertThat(String.join("", slack.messages))
        .contains("t" + (quotas - 1), "&lt;!channel&gt; 語😀")
        .doesNotContain("<");
    assertThat(pagerDuty.refusals).isEmpty();
    assertThat(slack.refusals).isEmpty();
  }

  @Test
  void slacksRetryAfterIsRespectedAndDoesNotDelayPagerDuty() {
    slack.outage = new Reply(429, "rate_limited", "150");
    account.quota("vision").set("UpdateFailed", "no");
    poll();
    slack.outage = null;
    pollAfter("2m");
    assertThat(slack.refusals).hasSize(1);
    assertThat(slack.messages).isEmpty();
    assertThat(pagerDuty.incidents()).hasSize(1);

    poll();
    assertThat(slack.messages).singleElement().asString().contains("vision");
    assertThat(errors()).isEmpty();
  }

  @Test
  void eachFailureIsNamedAndNoLogItemOrAlertHasAUrlKeyOrAuthorization() throws IOException {
    try (var plain =
        new Loopback(
            exchange ->
                Vendor.send(
                    exchange,
                    new Reply(
                        Integer.parseInt(exchange.getRequestURI().getPath().substring(1, 4)),
                        exchange.getRequestURI()
                            + " "
                            + exchange.getRequestHeaders().get("Authorization"),
                        null)))) {
      String token = "'authorization':'Bearer SECRET'";
      routes.set(
          routeAt(server.url() + FakePagerDuty.PATH, "wrong key", "pagerduty", certificate.field())
              .replace(KEY, "SECRET"),
          routeAt(server.url() + "/services/SECRET", "revoked", "slack", certificate.field()),
          routeAt(plain.url() + "/401/SECRET", "denied", "webhook", token),
          routeAt(plain.url() + "/302/SECRET", "moved", "webhook", token),
          routeAt(
              server.url().toString().replace("https", "http") + "/SECRET",
              "not tls",
              "webhook",
              token),
          routeAt(server.url() + "/SECRET^", "invalid", "slack"));
      account.quota("vision").set("UpdateFailed", "no");
      poll();
      pollAfter("10m");
      assertThat(poll()).contains("monitor.route-failed firing");
    }

    assertThat(errors())
        .hasSize(6)
        .containsEntry("wrong key", "HTTP 400 Invalid event for [removed]")
        .containsEntry("revoked", "HTTP 404 no_service")
        .containsEntry("denied", "HTTP 401 /[removed] [[removed]]")
        .containsEntry("moved", "HTTP 302, a redirect, which is not followed");
    assertThat(List.of(log, errors(), sns.on(Topic.EVENT), store.load(HOME)))
        .allSatisfy(
            said ->
                assertThat(said.toString())
                    .contains("HTTP 401")
                    .doesNotContain("SECRET", "127.0.0.1"));
  }
}
