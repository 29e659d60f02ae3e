package io.hpmon.delivery.route;

import static io.hpmon.testing.FakeRoutes.route;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No alert holds up a route, and no route holds up the next poll. */
class RefusedAlertsTest extends Harness {
  private void refusePoison(String to, int status) {
    routes = new FakeRoutes(time, route("it", to));
    routes.verdict =
        (route, json) ->
            json.contains("poison") ? new Http.Reply(status, "no", null) : FakeRoutes.OK;
  }

  private void fail(String prefix, int count) {
    IntStream.range(0, count).forEach(n -> account.quota(prefix + n).set("UpdateFailed", "no"));
  }

  @ParameterizedTest
  @CsvSource({
    "pagerduty,400,300",
    "webhook,422,300",
    "alertmanager,400,300",
    "slack,400,300",
    "teams,413,300",
    "slack,500,60",
    "pagerduty,500,60",
    "webhook,403,60"
  })
  void aNewAlertGoesAheadOfAnyNumberOfRefusedOnesWhichAreNotLost(String to, int status, int count) {
    refusePoison(to, status);
    fail("poison", count);
    poll();
    fail("vision", 1);
    poll();
    assertThat(String.join("", routes.of("it"))).contains("vision0");
    routes.verdict = (route, json) -> FakeRoutes.OK;
    over(3, "1m");
    assertThat(String.join("", routes.of("it")))
        .contains(IntStream.range(0, count).mapToObj(n -> "poison" + n + " ").toList());
    assertThat(store.nextLane(null)).isEmpty();
  }

  @Test
  void refusedAlertsTakeTurnsTenInAPoll() {
    refusePoison("webhook", 400);
    fail("poison", 35);
    poll();
    routes.verdict =
        (route, json) ->
            json.contains("poison9 ") ? FakeRoutes.OK : new Http.Reply(400, "no", null);
    routes.calls = 0;
    over(4, "1m");
    assertThat(routes.of("it")).hasSize(1);
    assertThat(routes.calls).isEqualTo(4 * 10 + 1);
  }

  @Test
  void refusedAlertsOfASharedIncidentHoldUpNoPageOfItAndItIsNotClosedWithoutThem() {
    triage = true;
    refusePoison("pagerduty", 400);
    routes.verdict =
        (route, json) ->
            json.contains("\"component\":\"poison")
                ? new Http.Reply(400, "no", null)
                : FakeRoutes.OK;
    var prod = account.cluster("prod");
    IntStream.range(0, 25)
        .forEach(n -> account.quota("poison" + n).on(prod).set("UpdateFailed", "no"));
    poll();
    var vision = account.quota("vision").on(prod).set("UpdateFailed", "no");
    poll();
    vision.set("Updated", null);
    over(4, "1m");
    assertThat(routes.actions("it")).containsExactly("trigger");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aPageThatMetAnOutageDoesNotWaitBehindTheBacklog(int failures) {
    routes = new FakeRoutes(time, route("slow", "webhook"));
    var failed = new AtomicInteger();
    routes.verdict =
        (route, json) -> {
          time.sleep(Duration.ofSeconds(6));
          return json.contains("vision") && failed.getAndIncrement() < failures
              ? new Http.Reply(500, "no", null)
              : FakeRoutes.OK;
        };
    var prod = account.cluster("prod");
    poll();
    IntStream.range(0, 100).forEach(node -> nodeFails(prod, "i-" + node, "None"));
    poll();
    fail("vision", 1);
    over(failures + 1, "1m");
    assertThat(routes.of("slow")).hasSizeLessThan(100).anyMatch(json -> json.contains("vision"));
  }

  @Test
  void theEndOfANoticeThatIsNotDueHidesNoBacklog() {
    routes = new FakeRoutes(time, route("it", "webhook"));
    var prod = account.cluster("prod");
    poll();
    nodeFails(prod, "i-1", "None");
    poll();
    routes.answer(429, "3600");
    nodeFails(prod, "i-2", "None");
    poll();
    Instant raisedAt = raised.get(0).time();
    time.sleep(Duration.ofMinutes(20));
    assertThat(lead(monitor(store, scope -> account)).receipt().oldestUnsent()).isEqualTo(raisedAt);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 18})
  void aSlowRouteIsFreeAgainBeforeTheNextPoll(int secondsToRead) {
    routes = new FakeRoutes(time, route("slow", "webhook"));
    routes.verdict =
        (route, json) -> {
          time.sleep(Duration.ofSeconds(6));
          return FakeRoutes.OK;
        };
    fail("team", 30);
    Instant began = time.now();
    lead(monitor(
            store,
            scope -> {
              time.sleep(Duration.between(time.now(), began.plusSeconds(secondsToRead)));
              return account;
            }))
        .requireSuccess();
    assertThat(Duration.between(began, time.now()))
        .isBetween(Duration.ofSeconds(45), Duration.ofSeconds(55));
  }

  @Test
  void aShortRetryAfterAndAnEarlyDeliveryStayWithinPagerDutysRate() {
    routes = new FakeRoutes(time, route("it", "pagerduty"));
    routes.verdict =
        (route, json) -> routes.calls == 120 ? new Http.Reply(429, "", "1") : FakeRoutes.OK;
    var prod = account.cluster("prod");
    IntStream.range(0, 30).forEach(node -> nodeFails(prod, "i-" + node, "None"));
    fail("team", 200);
    poll();
    assertThat(routes.calls).isEqualTo(120);
    routes.verdict = (route, json) -> FakeRoutes.OK;
    routes.calls = 0;
    IntStream.range(30, 60).forEach(node -> nodeFails(prod, "i-" + node, "None"));
    fail("other", 200);
    poll();
    assertThat(routes.calls).isEqualTo(120);
  }

  @Test
  void aLongReplyIsQuotedUpTo200CharactersAfterItsSecretsAreTakenOut() {
    routes = new FakeRoutes(time, route("it", "pagerduty"));
    routes.verdict =
        (route, json) ->
            new Http.Reply(400, "z".repeat(190) + " " + FakeRoutes.KEY + " and more words", null);
    fail("team", 1);
    over(2, "10m");
    poll();
    assertThat(details(AlertType.MONITOR_ROUTE_FAILED))
        .containsEntry("failureReason", "HTTP 400 " + "z".repeat(190) + " [remov...");
  }
}
