package io.hpmon.delivery.route;

import static io.hpmon.testing.FakeRoutes.renamed;
import static io.hpmon.testing.FakeRoutes.route;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Topic;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.TableUpkeep;
import io.hpmon.poll.health.RouteChangeReporter;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Routes that are added, renamed, pointed elsewhere and removed while alerts are open. */
class EditedRoutesTest extends Harness {
  private static final Scope MEMBER = new Scope("444455556666", "us-west-2");
  private static final String PAGER = route("oncall", "pagerduty");
  private static final String MOVED = renamed(route("moved", "pagerduty"), "oncall");

  private final FakeGoverned vision = account.quota("vision");

  @BeforeEach
  void anOpenIncident() {
    triage = true;
    routes = new FakeRoutes(time, PAGER);
    vision.set("UpdateFailed", "no");
    poll();
  }

  /** The notices reach the topics with the poll after the one that sees the edit. */
  private void edit(String... entries) {
    routes.set(entries);
    pollAfter("3m");
    poll();
  }

  private List<Document> changes() {
    return sns.on(Topic.EVENT).stream()
        .map(message -> Json.parse(message.body()))
        .filter(event -> event.text("type").equals("monitor.route-changed"))
        .map(event -> event.child("data"))
        .toList();
  }

  private void failRobotsInTheMemberAccount() {
    var member = new FakeAccount(MEMBER);
    member.quota("robots").set("UpdateFailed", "no");
    monitor(store, scope -> member).work(member.scope, "run", deadline()).requireSuccess();
    poll();
  }

  /** Polls now. Each call that the relay makes to the route store goes through {@code around}. */
  private Monitor.Run pollWithRouteStore(Intercepted.Around around) {
    RouteStore routeStore = Intercepted.of(RouteStore.class, store.routeStore(), around);
    MonitorStore relayStore =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> method.equals("routeStore") ? routeStore : real.proceed());
    return lead(monitor(store, scope -> account, routes.relay(relayStore, routing())));
  }

  private void recover() {
    vision.set("Updated", null);
    poll();
  }

  @Test
  void aNewRouteGetsWhatIsOpenAndMatchesOnceAndThenItsEnd() {
    account.quota("speech").set("UpdateFailed", "no");
    account.plan("llm", "-9d", "2d");
    poll();
    edit(
        PAGER, route("second", "pagerduty"), route("team", "slack", "'match':{'team':['vision']}"));
    over(3, "5m");
    assertThat(routes.actions("second")).containsExactly("trigger", "trigger");
    assertThat(routes.of("team"))
        .singleElement()
        .asString()
        .contains("vision", "because this route is new or was changed");
    recover();
    assertThat(routes.actions("second")).isEqualTo(routes.actions("oncall")).endsWith("resolve");
    assertThat(changes()).isEmpty();
  }

  @Test
  void whatFiresInThePollThatSeesANewRouteIsSentToItOnce() {
    routes.set(PAGER, route("second", "pagerduty"));
    account.quota("speech").set("UpdateFailed", "no");
    pollAfter("3m");
    assertThat(routes.actions("second")).containsExactly("trigger", "trigger");
  }

  @Test
  void aNewPagerGetsWhatIsAcknowledgedAsSuchAndNothingThatIsSilenced() {
    acknowledge(null);
    account.quota("speech").set("UpdateFailed", "no");
    poll();
    silence(null, "speech", null, "1h");
    edit(PAGER, route("second", "pagerduty"));
    assertThat(routes.actions("second")).containsExactly("trigger", "acknowledge");
    pollAfter("1h");
    assertThat(routes.of("second")).hasSize(3).last().asString().contains("trigger", "speech");
  }

  @Test
  void aWiderMatchBringsOnlyWhatTheRouteLacks() {
    account.quota("speech").set("UpdateFailed", "no");
    edit(PAGER, route("team", "pagerduty", "'match':{'team':['vision']}"));
    edit(PAGER, route("team", "pagerduty", "'match':{'team':['vision','speech']}"));
    assertThat(routes.of("team")).hasSize(2).last().asString().contains("speech");
  }

  @Test
  void aNewTargetGetsWhatIsOpenDespiteTheOldOnesPauseAndTheOldIncidentIsListed() {
    routes.verdict =
        (route, json) -> route.equals("oncall") ? new Http.Reply(429, "", "3600") : FakeRoutes.OK;
    account.quota("speech").set("UpdateFailed", "no");
    poll();
    edit(MOVED);
    assertThat(routes.actions("moved")).containsExactly("trigger", "trigger");
    assertThat(changes())
        .singleElement()
        .satisfies(
            change -> {
              assertThat(change.text("title"))
                  .isEqualTo("The route oncall was changed with 1 incident still open");
              assertThat(change.text("summary")).contains("vision").doesNotContain("speech");
              assertThat(change.child("details").children("incidents"))
                  .extracting(incident -> incident.text("id"))
                  .containsExactly(Json.parse(routes.of("oncall").get(0)).text("dedup_key"));
            });
    recover();
    assertThat(routes.actions("moved")).endsWith("resolve");
  }

  @Test
  void aRenamedRouteKeepsItsIncidentsItsBacklogAndItsFailure() {
    routes.answer(503, null);
    recover();
    assertThat(over(2, "11m")).containsExactly("monitor.route-failed firing");
    routes.set(renamed(PAGER, "on-call"));
    assertThat(over(3, "3m")).isEmpty();
    routes.answer(202, null);
    assertThat(over(2, "1m")).containsExactly("monitor.route-failed resolved");
    assertThat(found(AlertType.MONITOR_ROUTE_FAILED).title())
        .isEqualTo("The route on-call works again");
    assertThat(routes.actions("oncall")).containsExactly("trigger", "resolve");
    assertThat(changes()).isEmpty();
  }

  @Test
  void routesMaySwapNamesAndANewRouteMayTakeAFormerName() {
    String second = route("second", "pagerduty");
    edit(PAGER, second);
    edit(renamed(PAGER, "second"), renamed(second, "oncall"));
    edit(renamed(PAGER, "a"), renamed(second, "b"), MOVED);
    recover();
    assertThat(List.of("oncall", "second", "moved"))
        .extracting(routes::actions)
        .containsOnly(List.of("trigger", "resolve"));
    assertThat(changes()).isEmpty();
  }

  @Test
  void renamedRoutesWithOneTargetAreToldApartByTheirMatches() {
    String ours = route("chat", "slack", "'match':{'team':['vision']}");
    String theirs = route("chat", "slack", "'match':{'team':['speech']}");
    edit(PAGER, renamed(ours, "a"), renamed(theirs, "b"));
    for (List<String> order :
        List.of(
            List.of(renamed(theirs, "c"), renamed(ours, "d")),
            List.of(renamed(ours, "e"), renamed(theirs, "f")))) {
      edit(PAGER, order.get(0), order.get(1));
    }
    assertThat(routes.of("chat")).hasSize(1);
  }

  @Test
  void aRenameWithATypoAndANewAuthorizationAreNoChangeOfTarget() {
    edit(PAGER, route("hook", "webhook", "'authorization':'Bearer a'"));
    edit(
        renamed(route("oncall", "pagerduty", "'mach':{}"), "on-call"),
        route("hook", "webhook", "'authorization':'Bearer b'", "'match':{'attention':['page']}"));
    edit(
        renamed(PAGER, "on-call"),
        route("hook", "webhook", "'authorization':'Bearer b'", "'match':{'attention':['page']}"));
    recover();
    assertThat(routes.actions("oncall")).containsExactly("trigger", "resolve");
    assertThat(routes.of("hook")).hasSize(2);
    assertThat(changes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"pagerduty,1", "webhook,1", "alertmanager,0", "slack,0", "teams,0"})
  void aRemovalIsReportedOnlyWhereIncidentsWouldStayOpen(String to, int notices) {
    edit(PAGER, route("other", to));
    edit(PAGER);
    over(2, "5m");
    assertThat(changes())
        .hasSize(notices)
        .allMatch(
            change ->
                change
                    .text("title")
                    .equals("The route other was removed with 1 incident still open"));
    assertThat(store.routeStore().opened("other")).isEmpty();
    assertThat(store.routeStore().statuses())
        .extracting(RouteStatus::route)
        .containsExactly("oncall");
  }

  @Test
  void aRemovalWithNothingOpenIsNotReported() {
    recover();
    edit();
    assertThat(changes()).isEmpty();
  }

  @Test
  void takingTheSecretFromTheStackRemovesItsRoutes() {
    routes = null;
    var cleanup =
        new RouteCleanup(
            store,
            store.routeStore(),
            new RouteChangeReporter(store, routing(), HOME, ZoneOffset.UTC, time));
    time.sleep(Duration.ofMinutes(1));
    new TableUpkeep(store, true, cleanup, time.now()).run(store.head(HOME), "run", deadline());
    poll();
    assertThat(changes()).hasSize(1);
    assertThat(store.routeStore().statuses()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFunctionWithAnOlderCopyOfTheSecretUndoesNoEdit(boolean secretIsDown) {
    routes.set(MOVED, route("second", "pagerduty"));
    lead(monitor(store, scope -> account, routes.otherRelay(store, routing()))).requireSuccess();
    routes.failure = secretIsDown ? new RoutesSecret.Unread("down", false) : null;
    recover();
    routes.failure = null;
    over(2, "1m");
    assertThat(routes.actions("oncall")).containsExactly("trigger");
    assertThat(List.of("moved", "second"))
        .extracting(routes::actions)
        .containsOnly(List.of("trigger", "resolve"));
    assertThat(changes()).hasSize(1);
  }

  @Test
  void aRouteThatTheSecondReleaseStoredIsSentNothingAgain() {
    store.routeStore().save(new RouteStatus("oncall", null, null, null, null, null, null));
    store.routeStore().track("oncall", List.of(), List.of(raised.get(0).key()));
    over(2, "5m");
    assertThat(routes.actions("oncall")).containsExactly("trigger");
    assertThat(store.routeStore().statuses().get(0).entry().target()).isNotNull();
  }

  @Test
  void aRouteThatIsBeingSentToHoldsUpNoOtherAndItsEditWaitsForTheNextPoll() {
    edit(PAGER, route("slow", "webhook"));
    routes.set(PAGER, renamed(route("fast", "webhook"), "slow"));
    time.sleep(Duration.ofMinutes(3));
    store.claim(Lane.route("slow"), "the poll before", time.now(), time.now().plus(Courier.CLAIM));
    account.quota("speech").set("UpdateFailed", "no");
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger", "trigger");
    assertThat(routes.of("fast")).isEmpty();
    poll();
    assertThat(routes.of("slow")).hasSize(1);
    assertThat(routes.of("fast")).hasSize(2);
  }

  @Test
  void aRouteGetsNewAlertsWhileTheOpenOnesTakeSeveralPollsToRead() {
    failRobotsInTheMemberAccount();
    Intercepted.Around slow =
        (method, arguments, real) -> {
          time.sleep(Duration.ofSeconds(method.equals("state") ? 11 : 0));
          return real.proceed();
        };
    Runnable slowPoll = () -> pollWithRouteStore(slow).requireSuccess();
    routes.set(PAGER, route("new", "pagerduty"));
    time.sleep(Duration.ofMinutes(3));
    account.quota("speech").set("UpdateFailed", "no");

    slowPoll.run();
    assertThat(String.join("", routes.of("new")))
        .contains("vision", "speech")
        .doesNotContain("robots");
    slowPoll.run();
    slowPoll.run();
    assertThat(routes.of("new")).hasSize(3).last().asString().contains("robots");
  }

  /** A route has no valid name, gets one, and the poll that sees it dies after this write. */
  private void crashWhileARouteGetsItsName(String write) {
    edit(PAGER, renamed(route("second", "pagerduty"), ""));
    account.quota("speech").set("UpdateFailed", "no");
    poll();
    routes.set(PAGER, route("second", "pagerduty"));
    time.sleep(Duration.ofMinutes(3));
    Monitor.Run run =
        pollWithRouteStore(
            (method, arguments, real) -> {
              Object result = real.proceed();
              if (method.equals(write)) {
                throw new IllegalStateException("crash");
              }
              return result;
            });
    assertThatThrownBy(run::requireSuccess).hasMessageContaining("crash");
  }

  @ParameterizedTest
  @ValueSource(strings = {"save", "move"})
  void aRouteThatGetsItsNameGetsWhatWaitedDespiteACrash(String write) {
    crashWhileARouteGetsItsName(write);
    // Only the backlog can now tell of speech, since it is no longer open.
    account.resources.removeIf(resource -> resource != vision);
    over(3, "5m");
    assertThat(routes.of("second")).filteredOn(call -> call.contains("speech")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"save", "move"})
  void aRouteThatIsRemovedAfterACrashLeavesNoAlertsForALaterOneOfItsName(String write) {
    crashWhileARouteGetsItsName(write);
    account.resources.removeIf(resource -> resource != vision);
    routes.set(PAGER);
    over(3, "5m");
    edit(PAGER, route("second", "pagerduty"));
    assertThat(routes.of("second")).singleElement().asString().contains("vision");
  }

  @Test
  void aNewRouteGetsWhatIsOpenInAScopeWhoseOwnItemIsDamaged() {
    failRobotsInTheMemberAccount();
    plant("scopes", MEMBER.id(), Map.of("polledAt", "yesterday"));
    edit(PAGER, route("new", "pagerduty"));
    assertThat(routes.of("new")).hasSize(2).last().asString().contains("robots");
  }

  @Test
  void aNarrowerMatchStillGetsTheEndOfWhatIsOpen() {
    edit(PAGER, route("all", "pagerduty", "'match':{'attention':['none']}"));
    silence(null, "speech", null, "1d");
    var speech = account.quota("speech").set("UpdateFailed", "no");
    poll();
    edit(PAGER, route("all", "pagerduty", "'match':{'team':['other']}"));
    speech.set("Updated", null);
    poll();
    assertThat(routes.actions("all")).containsExactly("trigger", "resolve");
  }

  @Test
  void aNewRouteGetsTheCountdownOfAPlanThatItsClusterJoinedAfterTheLastStage() {
    FakePlan plan = account.plan("llm", "-9d", "6d");
    plan.inUse = 16;
    account.cluster("prod").group("gpu", 8, plan);
    poll();
    account.cluster("lab").group("gpu", 8, plan);
    over(2, "1h");
    edit(PAGER, route("lab", "slack", "'match':{'cluster':['lab']}"));
    assertThat(routes.of("lab")).singleElement().asString().contains("reservation.expiring");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pagerduty", "webhook"})
  void aBorrowersNewRouteGetsOnceTheCountdownThatFiredBeforeItsFirstPoll(String to) {
    otherAccounts = true;
    var member = new FakeAccount(MEMBER);
    FakePlan plan = account.plan("llm", "-9d", "110m");
    plan.inUse = 16;
    account.cluster("prod").group("gpu", 8, plan);
    member.resources.add(plan);
    member.cluster("train").group("gpu", 8, plan);
    poll();
    monitor(store, scope -> member).work(member.scope, "run", deadline()).requireSuccess();
    poll();
    edit(PAGER, route("member", to, "'match':{'account':['444455556666']}"));
    assertThat(routes.of("member")).singleElement().asString().contains("reservation.expiring");
  }

  @Test
  void whenRoutesWithOneTargetAreMergedOnlyWhatTheyNoLongerTakeIsListed() {
    Function<String, String> of =
        teams -> route("shared", "pagerduty", "'match':{'team':[" + teams + "]}");
    var speech = account.quota("speech").set("UpdateFailed", "no");
    account.quota("robots").set("UpdateFailed", "no");
    edit(PAGER, of.apply("'vision'"), renamed(of.apply("'speech','robots'"), "others"));
    edit(PAGER, of.apply("'vision','speech'"));
    poll();
    assertThat(changes())
        .singleElement()
        .extracting(change -> change.text("summary"))
        .asString()
        .contains("robots")
        .doesNotContain("speech");
    speech.set("Updated", null);
    poll();
    assertThat(routes.actions("shared")).endsWith("resolve");
  }

  @Test
  void aCleanupThatRunsOutOfTimeSaysSoAndIsFinishedLater() {
    routes.answer(503, null);
    recover();
    var cleanup =
        new RouteCleanup(store, store.routeStore(), stranded -> time.sleep(Duration.ofMinutes(5)));
    assertThat(cleanup.removeAll("first", deadline())).isFalse();
    assertThat(store.routeStore().statuses()).hasSize(1);

    assertThat(cleanup.removeAll("second", deadline())).isTrue();
    assertThat(store.routeStore().statuses()).isEmpty();
    assertThat(store.waiting(Lane.route("oncall"), null, 10)).isEmpty();
  }
}
