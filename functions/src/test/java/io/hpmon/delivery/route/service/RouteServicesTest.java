package io.hpmon.delivery.route.service;

import static io.hpmon.testing.FakeRoutes.route;
import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Text;
import io.hpmon.poll.DigestWriter;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteServicesTest extends Harness {
  private void useOneRoute(String to, String... more) {
    triage = true;
    routes = new FakeRoutes(time, route("it", to, more));
  }

  private List<Document> posted() {
    List<Document> all =
        routes.of("it").stream()
            .flatMap(
                json ->
                    Json.parse("{\"all\":" + (json.startsWith("[") ? json : "[" + json + "]") + "}")
                        .children("all")
                        .stream())
            .toList();
    routes.accepted.clear();
    return all;
  }

  @Test
  void aCountdownIsOnePagerDutyIncidentAndACriticalNoticeIsLeftOpen() {
    useOneRoute("pagerduty");
    account.plan("llm", "-9d", "5h");
    List.of("1m", "3h", "4h", "5h").forEach(this::pollAt);
    List<Document> events = posted();
    assertThat(events)
        .extracting(event -> event.text("event_action"))
        .containsExactly("trigger", "trigger", "resolve");
    assertThat(events.stream().map(event -> event.text("dedup_key")).distinct()).hasSize(1);
    assertThat(events.get(0).child("payload").fields())
        .containsEntry("severity", "critical")
        .containsEntry("source", HOME.id())
        .containsEntry("component", "llm");
    account.plan("unpaid", "9d", "19d").all("Failed");
    poll();
    pollAfter("1d");
    assertThat(routes.actions("it")).containsExactly("trigger");
  }

  @Test
  void atAlertmanagerAWarningStaysOpenBesideItsCriticalAndTwoGroupsAreTwoAlerts() {
    useOneRoute("alertmanager", "'match':{'type':['reservation.expiring','cluster.*']}");
    account.plan("llm", "-9d", "122m");
    var prod = account.cluster("prod");
    prod.group("a", 1, null).status = "Failed";
    prod.group("b", 1, null).status = "Failed";
    poll();
    assertThat(posted().stream().map(alert -> alert.child("labels")).distinct()).hasSize(3);
    poll();
    assertThat(countdownAtAlertmanager()).containsExactly("warning open", "critical open");
    pollAfter("5m");
    assertThat(countdownAtAlertmanager()).containsExactly("warning open", "critical open");
    pollAt("122m");
    assertThat(countdownAtAlertmanager()).containsExactly("warning ended", "critical ended");
  }

  private List<String> countdownAtAlertmanager() {
    return posted().stream()
        .filter(alert -> alert.child("labels").text("alertname").equals("reservation.expiring"))
        .map(
            alert ->
                alert.child("labels").text("severity")
                    + (Instant.parse(alert.text("endsAt")).isAfter(time.now())
                        ? " open"
                        : " ended"))
        .toList();
  }

  @Test
  void alertmanagerIsSentWhatIsOpenWithinEveryFiveMinutesAndNotWhatTheMonitorHasForgotten() {
    useOneRoute("alertmanager", "'match':{'type':['compute-quota.*']}");
    var quota = account.quota("vision").set("UpdateFailed", "no");
    for (int round = 0; round < 4; round++) {
      IntStream.range(0, 4).forEach(minute -> poll());
      assertThat(posted())
          .hasSizeBetween(1, 2)
          .allMatch(alert -> alert.text("startsAt").equals("2027-03-01T09:01:00Z"));
    }
    quota.set("Updated", null);
    plant("state#" + HOME.id(), quota.arn, Map.of("format", 2L));
    pollAfter("5m");
    assertThat(posted()).isEmpty();
  }

  private static String identity(Document payload) {
    return payload.text("groupKey") + payload.children("alerts").get(0).text("fingerprint");
  }

  private static String said(Document payload) {
    Document labels = payload.child("groupLabels");
    return String.join(
        " ",
        payload.text("status"),
        labels.text("alertname"),
        labels.text("name"),
        labels.text("severity"));
  }

  @Test
  void onAWebhookACountdownThatTurnsCriticalIsASecondAlertAndBothResolve() {
    useOneRoute("webhook", "'match':{'type':['reservation.expiring']}");
    account.plan("llm", "-9d", "5h");
    List.of("1m", "3h", "4h", "5h").forEach(this::pollAt);
    List<Document> payloads = posted();
    assertThat(payloads)
        .extracting(RouteServicesTest::said)
        .containsExactly(
            "firing reservation.expiring llm warning",
            "firing reservation.expiring llm critical",
            "firing reservation.expiring llm critical",
            "resolved reservation.expiring llm warning",
            "resolved reservation.expiring llm critical");
    String warning = identity(payloads.get(0));
    String critical = identity(payloads.get(1));
    assertThat(payloads)
        .extracting(RouteServicesTest::identity)
        .containsExactly(warning, critical, critical, warning, critical);
    assertThat(payloads.get(1).text("groupKey")).isNotEqualTo(payloads.get(0).text("groupKey"));
    assertThat(payloads.get(1).children("alerts").get(0).text("fingerprint"))
        .isNotEqualTo(payloads.get(0).children("alerts").get(0).text("fingerprint"));
  }

  @Test
  void whatTheSecondReleaseOpenedOnAWebhookResolvesUnderItsOldIdentity() {
    useOneRoute("webhook", "'match':{'type':['reservation.expiring']}");
    account.plan("llm", "-9d", "5h");
    List.of("1m", "3h").forEach(this::pollAt);
    OpenOnRoute open = store.routeStore().opened("it").get(0);
    store
        .routeStore()
        .track("it", List.of(new OpenOnRoute(open.alert(), open.since(), null)), List.of());
    posted();
    List.of("4h", "5h").forEach(this::pollAt);
    String key = Text.hash(open.alert().key());
    assertThat(posted())
        .hasSize(2)
        .extracting(RouteServicesTest::identity)
        .containsOnly("{}:{key=\"" + key + "\"}" + key.substring(0, 16));
  }

  @Test
  void aNoticeOnAWebhookIsResolvedAnHourAfterItWasLastSentAndIsNoBacklogMeanwhile() {
    useOneRoute("webhook");
    var prod = account.cluster("prod");
    poll();
    for (int fault = 0; fault < 2; fault++) {
      triage = false;
      nodeFails(prod, "i-1", "None");
      poll();
      assertThat(posted())
          .extracting(RouteServicesTest::said)
          .containsExactly("firing node.unhealthy prod warning");
      pollAfter("30m");
    }
    pollAfter("29m");
    assertThat(lead(monitor(store, scope -> account)).receipt().oldestUnsent()).isNull();
    assertThat(posted()).isEmpty();
    poll();
    assertThat(posted())
        .extracting(RouteServicesTest::said)
        .containsExactly("resolved node.unhealthy prod warning");
    assertThat(store.nextLane(null)).isEmpty();
    assertThat(store.routeStore().opened("it")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "slack,*,true",
    "teams,*,true",
    "webhook,*,false",
    "webhook,monitor.*,false",
    "webhook,monitor.digest,true",
    "alertmanager,*,false",
    "alertmanager,monitor.digest,true",
    "pagerduty,monitor.digest,false"
  })
  void onlyAChatGetsTheDigestUnasked(String to, String type, boolean gets) {
    useOneRoute(to, "'match':{'attention':['tell'],'type':['" + type + "']}");
    poll();
    new DigestWriter(store, routing(), ZoneOffset.UTC, time)
        .post(HOME, List.of(store.load(HOME)), time.now());
    poll();
    assertThat(routes.of("it")).hasSize(gets ? 1 : 0);
  }

  @Test
  void teamsGetsFiveCardsInAPollAndNoneIsOverItsSizeLimit() {
    useOneRoute("teams");
    IntStream.range(0, 900)
        .forEach(team -> account.quota("team-" + team).set("UpdateFailed", "語".repeat(900)));
    poll();
    assertThat(routes.of("it")).hasSize(5);
    over(3, "1m");
    assertThat(routes.of("it")).allMatch(json -> Text.bytes(json) <= 20_000);
    assertThat(String.join("", routes.of("it")))
        .contains(IntStream.range(0, 900).mapToObj(team -> "team-" + team + " ").toList());
  }

  @ParameterizedTest
  @CsvSource({"1,1", "4,4", "40,1", "900,11"})
  void slackGetsEscapedTextWithinItsSizeAndRateLimits(int quotas, int messages) {
    useOneRoute("slack");
    IntStream.range(0, quotas)
        .forEach(
            team ->
                account
                    .quota("team-" + team)
                    .set("UpdateFailed", "<!channel> *a* " + "&".repeat(900)));
    poll();
    assertThat(routes.of("it")).hasSize(messages).noneMatch(json -> json.contains("<"));
    for (int index = 1; index < messages; index++) {
      assertThat(routes.accepted.get(index).at().minus(routes.accepted.get(index - 1).at()))
          .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }
    assertThat(String.join("", routes.of("it")))
        .contains("team-" + (quotas - 1), "&lt;!channel&gt;");
    for (Document message : posted()) {
      assertThat(message.text("text")).hasSizeLessThanOrEqualTo(8000);
      assertThat(message.children("blocks"))
          .hasSizeLessThanOrEqualTo(50)
          .filteredOn(block -> block.text("type").equals("section"))
          .extracting(block -> block.child("text"))
          .allSatisfy(
              text -> {
                assertThat(text.text("text"))
                    .hasSizeLessThanOrEqualTo(3000)
                    .doesNotContainPattern("&(?!(amp|lt|gt);)");
              });
    }
  }

  @Test
  void aRouteMayAskForWhatWaitsForTheDigest() {
    useOneRoute("webhook", "'match':{'attention':['digest']}");
    nodeFails(account.cluster("prod").set("Updating", null), "i-1", "Reboot");
    account.quota("vision").set("UpdateFailed", "no");
    poll();
    assertThat(posted())
        .extracting(entry -> entry.child("commonLabels").text("alertname"))
        .containsExactly("node.unhealthy");
  }

  @Test
  void atAlertmanagerAConditionLastsThreeHoursWithoutNewsAndANoticeOne() {
    useOneRoute("alertmanager");
    account.quota("vision").set("UpdateFailed", "no");
    account.plan("unpaid", "9d", "19d").all("Failed");
    pollAt("0");
    assertThat(posted())
        .extracting(alert -> alert.child("labels").text("alertname") + " " + alert.text("endsAt"))
        .containsOnly(
            "compute-quota.failed 2027-03-01T12:00:00Z", "plan.failed 2027-03-01T10:00:00Z");
  }

  @Test
  void onAWebhookOnlyAResolvedAlertHasAnEnd() {
    useOneRoute("webhook", "'match':{'type':['compute-quota.failed']}");
    var quota = account.quota("vision").set("UpdateFailed", "no");
    pollAt("0");
    quota.set("Updated", null);
    pollAt("1h");
    assertThat(posted())
        .extracting(payload -> payload.children("alerts").get(0).text("endsAt"))
        .containsExactly("0001-01-01T00:00:00Z", "2027-03-01T10:00:00Z");
  }
}
