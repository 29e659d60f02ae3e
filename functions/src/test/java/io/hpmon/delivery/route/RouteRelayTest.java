package io.hpmon.delivery.route;

import static io.hpmon.testing.FakeRoutes.route;
import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Receipt;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.model.AlertType;
import io.hpmon.model.Severity;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Notices;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.Table;
import io.hpmon.poll.table.TableStore;
import io.hpmon.poll.table.WriteCondition;
import io.hpmon.rules.TestAlert;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guarantees of routes, through the real poll. */
class RouteRelayTest extends Harness {
  private static final String PAGER = route("oncall", "pagerduty");

  @BeforeEach
  void onePager() {
    triage = true;
    routes = new FakeRoutes(time, PAGER);
  }

  private void failAndRecover(String team) {
    var quota = account.quota(team).set("UpdateFailed", "no");
    poll();
    quota.set("Updated", null);
    poll();
  }

  @ParameterizedTest
  @CsvSource({"503", "400", "404", "302", "0"})
  void anOutageLosesNothingAndIsReportedEverywhereElse(int status) {
    routes.set(PAGER, route("second", "pagerduty"));
    routes.verdict =
        (route, json) ->
            route.equals("oncall") ? new Http.Reply(status, "down", null) : FakeRoutes.OK;
    failAndRecover("vision");
    assertThat(pollAfter("8m")).isEmpty();
    assertThat(poll()).isEmpty();
    assertThat(poll()).containsExactly("monitor.route-failed firing");
    pollAfter("90d");
    routes.verdict = (route, json) -> FakeRoutes.OK;
    poll();
    assertThat(poll()).containsExactly("monitor.route-failed resolved");
    assertThat(routes.actions("oncall")).containsExactly("trigger", "resolve");
    assertThat(routes.actions("second"))
        .containsExactly("trigger", "resolve", "trigger", "trigger", "resolve");
    assertThat(store.nextLane(null)).isEmpty();
  }

  @Test
  void aFiringThatAnotherVersionQueuedBehindItsResolutionIsStillResolved() {
    routes.answer(503, null);
    var quota = account.quota("vision").set("UpdateFailed", "no");
    poll();
    Item firing = table.query("outbox", "ROUTES:", "ROUTES;", 1).iterator().next();
    table.write(new Table.Write(firing.pk(), firing.sk(), null, WriteCondition.NONE));
    var moved = new HashMap<>(firing.attributes());
    moved.put("sk", firing.sk().replaceFirst("#0#", "#2#"));
    plant("outbox", firing.sk(), moved);
    quota.set("Updated", null);
    routes.answer(202, null);
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger", "resolve");
  }

  @Test
  void anAlertThatAnotherVersionAlsoQueuedElsewhereIsSentOnce() {
    routes.answer(503, null);
    account.quota("vision").set("UpdateFailed", "no");
    poll();
    Item firing = table.query("outbox", "ROUTES:", "ROUTES;", 1).iterator().next();
    var copy = new HashMap<>(firing.attributes());
    copy.put("sk", firing.sk().replaceFirst("#0#", "#2#"));
    plant("outbox", firing.sk(), copy);
    routes.answer(202, null);
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger");
    assertThat(store.nextLane(null)).isEmpty();
  }

  @Test
  void routesThatAreGivenTheirNamesOneByOneEachGetWhatWaited() {
    String nameless = route("", "pagerduty");
    routes.set(nameless, nameless);
    failAndRecover("vision");
    routes.set(PAGER, nameless);
    poll();
    routes.set(PAGER, route("second", "pagerduty"));
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger", "resolve");
    assertThat(routes.actions("second")).containsExactly("trigger", "resolve");
    assertThat(store.nextLane(null)).isEmpty();
  }

  @Test
  void whatAnOverlappingPollCouldNotSendIsStillABacklogAndAFailure() {
    routes.answer(503, null);
    account.quota("vision").set("UpdateFailed", "no");
    Monitor.Run run = pollInterruptedBeforeClaim(() -> pollAt(time.now()));
    assertThat(run.receipt().oldestUnsent()).isNotNull();
    assertThat(store.routeStore().statuses().get(0).failingSince()).isNotNull();
  }

  @Test
  void aClockThatIsSetBackDuringAClaimMakesNoSecondSender() {
    account.quota("vision").set("UpdateFailed", "no");
    pollInterruptedBeforeClaim(
        () -> {
          time.step(Duration.ofHours(-1));
          store.claim(Lane.ROUTES, "run", time.now(), time.now().plus(Courier.CLAIM));
        });
    assertThat(routes.accepted).isEmpty();
    pollAfter("2m");
    assertThat(routes.actions("oncall")).containsExactly("trigger");
  }

  private Monitor.Run pollInterruptedBeforeClaim(Runnable meanwhile) {
    var first = new AtomicBoolean(true);
    MonitorStore overtaken =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              if (method.equals("claim")
                  && arguments[0].equals(Lane.ROUTES)
                  && first.getAndSet(false)) {
                meanwhile.run();
              }
              return real.proceed();
            });
    return monitor(overtaken, scope -> account).lead(HOME, List.of(), "overtaken", deadline());
  }

  @Test
  void oneFailureAndALongGapAreNoOutage() {
    routes.answer(503, null);
    account.quota("vision").set("UpdateFailed", "no");
    poll();
    routes.answer(202, null);
    assertThat(pollAfter("1h")).isEmpty();
    assertThat(routes.actions("oncall")).containsExactly("trigger");
  }

  @ParameterizedTest
  @CsvSource({"403,3", "400,120", "503,3", "429,1", "202,120"})
  void aDeliveryMakesFewCallsToARefusingRouteAndKeepsToPagerDutysRateLimit(int status, int calls) {
    routes.answer(status, null);
    IntStream.range(0, 200)
        .forEach(team -> account.quota("team-" + team).set("UpdateFailed", "no"));
    poll();
    assertThat(routes.calls).isEqualTo(calls);
  }

  @Test
  void anAlertThatIsRefusedHoldsUpOnlyItsOwnKey() {
    routes.verdict =
        (route, json) -> json.contains("vision") ? new Http.Reply(400, "", null) : FakeRoutes.OK;
    failAndRecover("vision");
    failAndRecover("speech");
    assertThat(routes.actions("oncall")).containsExactly("trigger", "resolve");
  }

  @ParameterizedTest
  @ValueSource(strings = {"300", "Mon, 1 Mar 2027 09:06:00 GMT"})
  void retryAfterIsRespectedAcrossPolls(String after) {
    routes.answer(429, after);
    account.quota("vision").set("UpdateFailed", "no");
    poll();
    routes.answer(202, null);
    pollAfter("4m");
    assertThat(routes.calls).isEqualTo(1);
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger");
  }

  @Test
  void aShortRetryAfterIsWaitedForInTheSamePoll() {
    routes.verdict =
        (route, json) -> routes.calls == 1 ? new Http.Reply(429, "", "2") : FakeRoutes.OK;
    account.quota("vision").set("UpdateFailed", "no");
    poll();
    assertThat(routes.accepted)
        .extracting(FakeRoutes.Post::at)
        .containsExactly(Duration.ofSeconds(62));
  }

  @Test
  void fiftyRoutesDoNotLimitATransaction() {
    routes.set(
        IntStream.range(0, 50).mapToObj(n -> route("r" + n, "pagerduty")).toArray(String[]::new));
    IntStream.range(0, 30).forEach(team -> account.quota("team-" + team).set("UpdateFailed", "no"));
    poll();
    assertThat(routes.accepted).hasSize(1500);
  }

  @Test
  void aResolutionGoesWhereverItsFiringWentAndNowhereElse() {
    routes.set(route("old", "pagerduty", "'match':{'team':['vision'],'state':['firing']}"));
    var quota = account.quota("vision").set("UpdateFailed", "no");
    poll();
    routes.set(route("old", "pagerduty", "'match':{'team':['speech']}"), route("new", "slack"));
    quota.set("Updated", null);
    pollAfter("5m");
    assertThat(routes.actions("old")).containsExactly("trigger", "resolve");
    assertThat(routes.of("new")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'routes':[{'name':'oncall','to':'pagerduty'}]}",
        "{'routes':[{'nmae':'oncall','to':'pagerduty'}]}",
        "{'routes':"
      })
  void alertsWaitForABrokenRouteWhetherItIsNewOrNot(String broken) {
    for (String team : List.of("vision", "speech")) {
      routes.secret = broken.replace('\'', '"');
      assertThat(pollAfter("5m")).containsExactly("monitor.misconfigured firing");
      failAndRecover(team);
      routes.set(PAGER);
      assertThat(poll()).containsExactly("monitor.misconfigured resolved");
    }
    assertThat(routes.actions("oncall"))
        .containsExactly("trigger", "resolve", "trigger", "resolve");
    assertThat(store.routeStore().statuses())
        .extracting(RouteStatus::route)
        .containsExactly("oncall");
    assertThat(store.nextLane(null)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"true,0", "false,1"})
  void theLastCopyOfTheSecretOutlastsAnOutageButNotADenial(boolean lasting, int pages) {
    poll();
    routes.failure = new RoutesSecret.Unread("no", lasting);
    account.quota("vision").set("UpdateFailed", "no");
    assertThat(pollAfter("5m")).contains("monitor.misconfigured firing");
    assertThat(routes.accepted).hasSize(pages);
    pollAfter("10m");
    assertThat(poll()).hasSize(1 - pages);
    routes.failure = null;
    poll();
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger");
    assertThat(store.load(HOME).openConditions()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRemovedRoutesBacklogIsDropped(boolean withTheSecret) {
    routes.answer(503, null);
    failAndRecover("vision");
    pollAfter("10m");
    poll();
    routes.set();
    routes = withTheSecret ? null : routes;
    assertThat(pollAfter("5m")).containsExactly("monitor.route-failed resolved");
    assertThat(details(AlertType.MONITOR_ROUTE_FAILED)).containsEntry("outcome", "gone");
    assertThat(store.nextLane(null)).isEmpty();
  }

  @Test
  void anIdleQuarterOfAnHourReadsTheSecretFiveTimesAndWritesNothingForRoutes() {
    poll();
    var writes = new AtomicInteger();
    MonitorStore counted =
        new TableStore(
            Intercepted.of(
                Table.class,
                table,
                (method, arguments, real) -> {
                  writes.addAndGet(method.equals("write") || method.equals("transact") ? 1 : 0);
                  return real.proceed();
                }),
            Duration.ofDays(1));
    Monitor warm = monitor(counted, scope -> account);
    for (int minute = 2; minute <= 16; minute++) {
      time.set(FakeTime.at(minute + "m"));
      lead(warm).requireSuccess();
    }
    assertThat(routes.reads).isEqualTo(2 + 5);
    assertThat(writes).hasValue(15);
  }

  @Test
  void aTestAlertReachesATeamsRouteAndTheNextPollClosesIt() {
    routes.set(PAGER, route("vision", "slack", "'match':{'team':['vision']}"));
    new Notices(store, new Routing(false, true), Notices.NO_LOOKUPS, time)
        .post(TestAlert.of(HOME, Severity.CRITICAL, "me", time.now()));
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger");
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger", "resolve");
    assertThat(routes.of("vision")).hasSize(1);
    assertThat(store.nextLane(null)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0|timed out|timed out",
        "404|no_such_channel|HTTP 404 no_such_channel",
        "403|key 0123 is bad|HTTP 403 key [removed] is bad",
        "302|no|HTTP 302, a redirect, which is not followed"
      })
  void theLastErrorIsKeptWithoutAnyPartOfAKey(int status, String body, String error) {
    routes.verdict = (route, json) -> new Http.Reply(status, body, null);
    account.quota("vision").set("UpdateFailed", "no");
    poll();

    assertThat(store.routeStore().statuses()).extracting(RouteStatus::error).containsExactly(error);
  }

  @ParameterizedTest
  @CsvSource({"503,300,300", "429,soon,30", "429,6,6", "429,99999,3600"})
  void aPauseIsAsLongAsAskedWithinAnHour(int status, String after, int seconds) {
    routes.answer(status, after);
    account.quota("vision").set("UpdateFailed", "no");
    poll();

    assertThat(store.routeStore().statuses().get(0).notBefore())
        .isEqualTo(time.now().plusSeconds(seconds));
  }

  @Test
  void aRouteThatIsPausedOrInvalidKeepsFailingAndHasABacklog() {
    routes.answer(429, "3000");
    account.quota("vision").set("UpdateFailed", "no");
    poll();
    Instant raisedAt = time.now();
    pollAfter("10m");
    assertThat(poll()).containsExactly("monitor.route-failed firing");

    assertThat(lead(monitor(store, scope -> account)).receipt())
        .extracting(Receipt::oldestUnsent, Receipt::complete)
        .containsExactly(raisedAt, true);
  }

  @Test
  void anUnreadableSecretDoesNotResolveTheAlertOfAnInvalidRoute() {
    routes.set(route("oncall", "pagerduty", "'mach':{}"));
    poll();
    routes.secret = "{";

    assertThat(pollAfter("5m")).containsExactly("monitor.misconfigured firing");
  }

  @Test
  void aRouteThatAsksForResolutionsAloneGetsThem() {
    routes.set(route("ends", "webhook", "'match':{'state':['resolved'],'team':['vision']}"));
    failAndRecover("vision");
    failAndRecover("speech");

    assertThat(routes.of("ends")).singleElement().asString().contains("resolved", "vision");
  }

  @Test
  void aRefreshThatIsRefusedIsAFailure() {
    routes.set(route("am", "alertmanager"));
    account.quota("vision").set("UpdateFailed", "no");
    poll();
    routes.answer(403, null);
    pollAfter("5m");

    assertThat(store.routeStore().statuses())
        .extracting(RouteStatus::error)
        .containsExactly("HTTP 403 no");
  }

  @Test
  void aSlowRouteGetsOnlyItsShareOfTheTime() {
    routes.set(PAGER, route("second", "pagerduty"));
    routes.verdict =
        (route, json) -> {
          time.sleep(Duration.ofSeconds(5));
          return FakeRoutes.OK;
        };
    IntStream.range(0, 30).forEach(team -> account.quota("team-" + team).set("UpdateFailed", "no"));
    poll();
    assertThat(List.of(routes.of("oncall").size(), routes.of("second").size()))
        .containsExactly(5, 4);
  }

  @Test
  void onlyAnAlertThatARouteMayWantIsPutInItsLane() {
    routes.set(route("vision", "pagerduty", "'match':{'team':['vision']}"));
    routes.answer(429, "3000");
    account.quota("vision").set("UpdateFailed", "no");
    poll();
    account.quota("speech").set("UpdateFailed", "no");
    silence(null, "silent", null, "1d");
    account.quota("silent").set("UpdateFailed", "no");
    poll();
    assertThat(store.waiting(Lane.route("vision"), null, 9))
        .extracting(envelope -> envelope.alert().finding().name())
        .containsExactly("vision");
  }

  @Test
  void removingAnInvalidRouteEndsItsAlertAsGoneWhileAnotherRouteRemains() {
    routes.set(PAGER, route("second", "slack", "'mach':{}"));
    poll();
    routes.set(PAGER);
    poll();
    assertThat(details(AlertType.MONITOR_MISCONFIGURED)).containsEntry("outcome", "gone");
  }

  @Test
  void fixingARouteResolvesItsAlertWhileAnotherIsStillInvalid() {
    routes.set(route("oncall", "pagerduty", "'mach':{}"), route("second", "slack", "'mach':{}"));
    poll();
    routes.set(PAGER, route("second", "slack", "'mach':{}"));
    assertThat(poll()).containsExactly("monitor.misconfigured resolved");
    assertThat(store.routeStore().statuses())
        .filteredOn(status -> status.failingSince() != null)
        .singleElement()
        .extracting(RouteStatus::error)
        .asString()
        .startsWith("mach: no such field");
  }

  @Test
  void aRouteFiresAgainForAnotherMistakeAndAnUnreadableSecretDoesNot() {
    routes.set(route("oncall", "pagerduty", "'mach':{}"));
    poll();
    routes.set(route("oncall", "pagerduty", "'matsh':{}"));
    assertThat(pollAfter("3m")).containsExactly("monitor.misconfigured firing");

    routes.secret = "{";
    assertThat(pollAfter("3m")).containsExactly("monitor.misconfigured firing");
    routes.secret = "[]";
    assertThat(pollAfter("3m")).isEmpty();
  }
}
