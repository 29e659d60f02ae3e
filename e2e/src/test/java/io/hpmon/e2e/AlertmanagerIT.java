package io.hpmon.e2e;

import static io.hpmon.testing.FakeRoutes.routeAt;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.aws.RouteHttp;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.release.JsonPaths;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeBlock;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Loopback;
import io.hpmon.testing.Vendor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The poll and RouteHttp against a real Alertmanager. */
@Tag("alertmanager")
class AlertmanagerIT extends Harness {
  private static final String MATCH = "'match':{'type':['reservation.expiring','compute-quota.*']}";

  private final BlockingQueue<Document> fromAlertmanager = new LinkedBlockingQueue<>();
  private final BlockingQueue<Document> fromMonitor = new LinkedBlockingQueue<>();
  private Loopback hooks;
  private Alertmanager alertmanager;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException, InterruptedException {
    hooks =
        new Loopback(
            exchange -> {
              (exchange.getRequestURI().getPath().equals("/ours") ? fromMonitor : fromAlertmanager)
                  .add(Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
              Vendor.send(exchange, FakeRoutes.OK);
            });
    alertmanager = new Alertmanager(folder, hooks.url() + "/theirs");
    routes =
        new FakeRoutes(
            time,
            routeAt(alertmanager.url(), "prometheus", "alertmanager", MATCH),
            routeAt(hooks.url() + "/ours", "irm", "webhook", MATCH));
    routes.http = new RouteHttp();
    // Alertmanager uses the real clock, so the polls must be in the recent past.
    time.set(Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(Duration.ofMinutes(30)));
  }

  @AfterEach
  void stop() {
    hooks.close();
    alertmanager.close();
  }

  private List<String> firing() throws IOException {
    return alertmanager.alerts().stream()
        .map(alert -> alert.child("labels"))
        .map(labels -> labels.text("name") + " " + labels.text("severity"))
        .toList();
  }

  @Test
  void aWarningAndItsCriticalBothOutliveARestartAndAreResolvedOnlyAtTheEnd() throws Exception {
    FakeBlock block = account.plan("llm", "-9d", "9d").first();
    block.start = time.now().minus(Duration.ofDays(9));
    block.end = time.now().plus(Duration.ofMinutes(123));
    poll();
    Instant opened = time.now();
    assertThat(firing()).containsExactly("llm warning");
    assertThat(alertmanager.alerts().get(0).child("labels").fields())
        .containsEntry("alertname", "reservation.expiring")
        .containsEntry("account", HOME.account())
        .containsEntry("region", HOME.region());

    pollAfter("2m");
    assertThat(firing()).containsExactlyInAnyOrder("llm warning", "llm critical");

    alertmanager.close();
    alertmanager.start();
    assertThat(firing()).isEmpty();
    IntStream.range(0, 4).forEach(minute -> poll());
    assertThat(firing()).containsExactlyInAnyOrder("llm warning", "llm critical");
    assertThat(alertmanager.alerts())
        .extracting(alert -> Instant.parse(alert.text("startsAt")))
        .containsExactlyInAnyOrder(opened, opened.plusSeconds(120));
    assertThat(alertmanager.alerts())
        .filteredOn(alert -> alert.child("status").text("state").equals("suppressed"))
        .as("the manual's inhibit rule hides the warning")
        .extracting(alert -> alert.child("labels").text("severity"))
        .containsExactly("warning");
    assertThat(fromAlertmanager)
        .extracting(payload -> payload.text("status"))
        .doesNotContain("resolved");

    block.end = block.end.plus(Duration.ofDays(60));
    poll();
    assertThat(firing()).isEmpty();
  }

  @Test
  void alertmanagerCatchesUpAfterItWasDown() throws Exception {
    var vision = account.quota("vision").set("UpdateFailed", "no");
    account.quota("speech").set("UpdateFailed", "no");
    poll();
    assertThat(firing()).containsExactlyInAnyOrder("vision critical", "speech critical");

    alertmanager.close();
    vision.set("Updated", null);
    account.quota("robots").set("UpdateFailed", "no");
    poll();
    assertThat(store.routeStore().statuses())
        .extracting(RouteStatus::error)
        .contains("it cannot be connected to");

    alertmanager.start();
    poll();
    assertThat(firing()).containsExactlyInAnyOrder("speech critical", "robots critical");
  }

  @Test
  void anAlertThatEndsAtOnceIsClosedEvenIfTheMonitorsClockIsAhead() throws Exception {
    var quota = account.quota("vision").set("UpdateFailed", "no");
    pollAt(Instant.now().plusSeconds(20));
    assertThat(firing()).containsExactly("vision critical");

    quota.set("Updated", null);
    pollAt(Instant.now().plusSeconds(30));
    assertThat(firing()).isEmpty();
  }

  @Test
  void theWebhookRouteSendsWhatAlertmanagersOwnWebhookDoes() throws Exception {
    var quota = account.quota("vision").on(account.cluster("prod")).set("UpdateFailed", "no");
    poll();
    assertAlike("firing");

    quota.set("Updated", null);
    poll();
    assertAlike("resolved");
  }

  private void assertAlike(String status) throws InterruptedException {
    Document real = fromAlertmanager.poll(1, TimeUnit.MINUTES);
    Document own = fromMonitor.remove();
    assertThat(real).as("Alertmanager called its webhook").isNotNull();
    assertThat(JsonPaths.of("", own.fields()).toList())
        .containsExactlyInAnyOrderElementsOf(JsonPaths.of("", real.fields()).toList());
    assertThat(own.fields()).containsEntry("status", status);
    for (String field :
        List.of("version", "status", "groupLabels", "commonLabels", "truncatedAlerts")) {
      assertThat(own.fields().get(field)).as(field).isEqualTo(real.fields().get(field));
    }
    Document alert = own.children("alerts").get(0);
    Document realAlert = real.children("alerts").get(0);
    for (String field : List.of("status", "labels", "annotations", "startsAt", "generatorURL")) {
      assertThat(alert.fields().get(field)).as(field).isEqualTo(realAlert.fields().get(field));
    }
    assertThat(List.of(alert, realAlert))
        .allSatisfy(
            entry -> {
              assertThat(entry.text("fingerprint")).matches("[0-9a-f]{16}");
              assertThat(entry.text("endsAt").equals("0001-01-01T00:00:00Z"))
                  .isEqualTo(status.equals("firing"));
            });
  }
}
