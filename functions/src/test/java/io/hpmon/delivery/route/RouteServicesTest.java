package io.hpmon.delivery.route;

import static io.hpmon.testing.FakeRoutes.route;
import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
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
  void alertmanagerIsToldThatTheOldSeverityEndedAndTwoGroupsAreTwoAlerts() {
    useOneRoute("alertmanager", "'match':{'type':['reservation.expiring','cluster.*']}");
    account.plan("llm", "-9d", "122m");
    var prod = account.cluster("prod");
    prod.group("a", 1, null).status = "Failed";
    prod.group("b", 1, null).status = "Failed";
    poll();
    assertThat(posted().stream().map(alert -> alert.child("labels")).distinct()).hasSize(3);
    poll();
    assertThat(posted())
        .extracting(
            alert ->
                alert.child("labels").text("severity")
                    + " "
                    + Instant.parse(alert.text("endsAt")).isAfter(time.now()))
        .containsExactly("warning false", "critical true");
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

  @Test
  void aWebhooksFingerprintOutlastsAChangeOfSeverity() {
    useOneRoute("webhook", "'match':{'type':['reservation.expiring']}");
    account.plan("llm", "-9d", "5h");
    List.of("1m", "3h", "5h").forEach(this::pollAt);
    List<Document> payloads = posted();
    assertThat(payloads)
        .extracting(
            entry -> entry.text("status") + " " + entry.child("commonLabels").text("severity"))
        .containsExactly("firing warning", "firing critical", "resolved critical");
    assertThat(
            payloads.stream()
                .map(entry -> entry.children("alerts").get(0))
                .map(alert -> alert.text("fingerprint") + alert.text("startsAt"))
                .distinct())
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"1,1", "4,4", "40,1", "900,6"})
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
      assertThat(message.children("blocks"))
          .hasSizeLessThanOrEqualTo(50)
          .filteredOn(block -> block.text("type").equals("section"))
          .extracting(block -> block.child("text"))
          .allSatisfy(
              text -> {
                assertThat(text.text("text"))
                    .hasSizeLessThanOrEqualTo(3000)
                    .doesNotContainPattern("&(?!(amp|lt|gt);)");
                assertThat(
                        text.text("type").equals("plain_text")
                            || text.text("text").matches("```[^`]+```"))
                    .isTrue();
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
}
