package io.hpmon.e2e;

import static io.hpmon.testing.FakeRoutes.routeAt;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.support.Time;
import io.hpmon.testing.FakePagerDuty;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Loopback;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;

/** hpmon.jar and the packaged poll, on a stack in moto whose secret has a route to a pager. */
class RouteCommandsIT {
  private final FakePagerDuty pagerDuty = new FakePagerDuty();
  private Loopback server;
  private Deployment stack;

  @BeforeEach
  void deploy() throws IOException {
    server = new Loopback(pagerDuty);
    String routes =
        new FakeRoutes(
                Time.SYSTEM,
                routeAt(server.url() + FakePagerDuty.PATH, "oncall", "pagerduty"),
                routeAt(
                    server.url() + "/unused",
                    "typo",
                    "slack",
                    "'match':{'team':['speech','vison'],'cluster':['prod-2']}"))
            .secret;
    try (SecretsManagerClient secrets = Moto.client(SecretsManagerClient.builder()).build()) {
      stack =
          new Deployment(
              Map.of(
                  "RoutesSecretArn",
                  secrets
                      .createSecret(
                          request -> request.name(Moto.unique("routes")).secretString(routes))
                      .arn()));
    }
    stack.account = AccountBuilder.withGovernanceStatus("UpdateFailed");
  }

  @AfterEach
  void destroy() throws IOException {
    try (Deployment deployed = stack;
        Loopback pager = server) {
      assertThat(deployed.function("PollFunction").log())
          .doesNotContain(FakeRoutes.KEY, pager.url() + "/");
    }
  }

  private HpmonRun hpmon(String arguments) throws IOException, InterruptedException {
    HpmonRun run =
        HpmonRun.run(
            HpmonRun.signedIn(Map.of()), (arguments + " --stack " + stack.name).split(" "));
    assertThat(run.out() + run.err()).doesNotContain(FakeRoutes.KEY, server.url().toString());
    return run;
  }

  /** What {@code hpmon doctor} says for this check, as "result: detail". */
  private String doctorOn(String check) throws IOException, InterruptedException {
    return Json.parse(hpmon("doctor --output json").out()).children("checks").stream()
        .filter(entry -> entry.text("check").equals(check))
        .map(entry -> entry.text("result") + ": " + entry.text("detail"))
        .collect(Collectors.joining("\n"));
  }

  @Test
  void anAcknowledgementReachesThePagerAndStatusShowsWhoAndWhy() throws Exception {
    stack.poll();
    hpmon("ack vision --reason healthy").failedWith("nothing is open for vision");
    hpmon("ack speech --type plan.* --reason other")
        .failedWith("nothing of the type plan.* is open for speech");

    assertThat(hpmon("ack speech --reason ticket-7").ok().lines())
        .singleElement()
        .asString()
        .startsWith("Acknowledged: ")
        .contains("speech");
    stack.poll();

    assertThat(pagerDuty.incidents()).singleElement().asString().endsWith("triggered");
    assertThat(hpmon("status").ok())
        .containsPattern("speech.*\\(acknowledged by arn:aws:\\S+: ticket-7\\)");
    assertThat(Json.parse(hpmon("status --output json").ok()).children("conditions"))
        .filteredOn(entry -> entry.text("acknowledgedBy") != null)
        .extracting(entry -> entry.text("name") + " " + entry.text("acknowledgedReason"))
        .containsExactly("speech ticket-7");

    hpmon("ack research --for 366d --reason later").failedWith("at most 365d");
    String until =
        Json.parse(hpmon("ack research --for 4h --reason ticket-8 --output json").ok())
            .children("acknowledged")
            .get(0)
            .text("until");
    stack.poll();
    assertThat(pagerDuty.incidents()).singleElement().asString().endsWith("acknowledged");
    assertThat(Json.parse(hpmon("status --output json").ok()).children("conditions"))
        .extracting(entry -> entry.text("acknowledgedUntil"))
        .containsOnlyOnce(requireNonNull(until));

    stack.account = AccountBuilder.withGovernanceStatus("Updated");
    stack.poll();
    hpmon("ack speech --reason late").failedWith("nothing is open for speech");
  }

  @Test
  void aSilenceOfATeamOrClusterHoldsOnlyItsPagesAndOnlyFromItsStart() throws Exception {
    Instant tomorrow = Instant.now().truncatedTo(ChronoUnit.SECONDS).plus(Duration.ofDays(1));
    hpmon("silence add --cluster prod --start 2020-01-01 --for 4h --reason over")
        .failedWith("--start must be");
    assertThat(
            hpmon("silence add --cluster prod --start " + tomorrow + " --for 4h --reason upgrade")
                .ok())
        .contains("is active from");
    hpmon("silence add --team speech --for 1h --reason moving").ok();
    stack.account =
        new AccountBuilder(Template.HOME)
            .cluster("prod", "InService", "none")
            .cluster("dev", "InService", "none")
            .quota("speech", "prod", "UpdateFailed")
            .quota("vision", "prod", "Created")
            .policy("research", "prod", "UpdateFailed")
            .policy("trial", "dev", "UpdateFailed")
            .account;
    assertThat(hpmon("silence add --cluster dev --for 2h --reason new").err())
        .contains("knows no cluster called dev");
    stack.poll();

    assertThat(pagerDuty.incidents()).containsExactly("scheduler-config.failed triggered");
    assertThat(Json.parse(hpmon("status --output json").ok()).children("conditions"))
        .filteredOn(entry -> entry.fields().get("silenced").equals(true))
        .extracting(entry -> entry.text("name"))
        .containsExactlyInAnyOrder("speech", "trial");
    List<Document> silences =
        Json.parse(hpmon("silence list --output json").ok()).children("silences");
    assertThat(silences)
        .extracting(entry -> entry.text("team") + " " + entry.text("cluster"))
        .containsExactly("speech null", "null dev", "null prod");
    assertThat(silences.get(2).fields())
        .containsEntry("from", tomorrow.toString())
        .containsEntry("until", tomorrow.plus(Duration.ofHours(4)).toString());
  }

  @Test
  void doctorShowsARoutesBacklogAndLastError() throws Exception {
    assertThat(doctorOn("Routes")).startsWith("note: No routes yet");

    pagerDuty.outage = new Reply(503, "", null);
    stack.poll();
    assertThat(doctorOn("Route oncall"))
        .matches("problem: 2 alerts waiting, .* Failing since .*: HTTP 503");

    pagerDuty.outage = null;
    stack.poll();
    assertThat(doctorOn("Route oncall"))
        .matches("ok: No alerts are waiting. Last error .*: HTTP 503");
    // The policy and the quota belong to one cluster, so their two alerts share one incident.
    assertThat(pagerDuty.incidents()).containsExactly("scheduler-config.failed triggered");
  }

  @Test
  void doctorNamesWhatAMatchHasAndTheStackDoesNot() throws Exception {
    stack.poll();
    assertThat(doctorOn("Route typo"))
        .contains(
            "note: Its match names cluster prod-2 and team vison, which the stack does not know");
    assertThat(doctorOn("Route oncall")).doesNotContain("note");
  }

  @Test
  void aSilenceRefusesAnEmptyMatcherAndGivesTheCommandForWhatHasPaged() throws Exception {
    stack.poll();
    for (String matcher : List.of("--resource=", "--cluster=", "--team=", "--scope=", "--type=")) {
      hpmon("silence add " + matcher + " --for 1h --reason unset")
          .failedWith(matcher.replace("=", " is empty"));
    }
    assertThat(hpmon("silence add --team vision --for 1h --reason other").ok())
        .doesNotContain("speech");
    List<String> commands =
        hpmon("silence add --resource speech --for 1h --reason moving")
            .ok()
            .lines()
            .map(String::strip)
            .filter(line -> line.startsWith("hpmon ack"))
            .toList();
    assertThat(commands).hasSize(1);
    assertThat(
            HpmonRun.run(
                    HpmonRun.signedIn(Map.of()),
                    commands.get(0).substring("hpmon ".length()).split(" "))
                .ok())
        .contains("Acknowledged: ", "speech");
    assertThat(
            Json.parse(hpmon("silence add --type * --for 1h --reason all --output json").ok())
                .children("paged"))
        .extracting(paged -> paged.text("type"))
        .containsExactly("scheduler-config.failed");
  }

  @Test
  void aTestAlertPagesAndTheNextPollClosesIt() throws Exception {
    stack.account = new AccountBuilder(Template.HOME).account;
    hpmon("test-alert").ok();
    stack.poll();
    assertThat(pagerDuty.incidents()).containsExactly("monitor.test triggered");

    stack.poll();
    assertThat(pagerDuty.incidents()).containsExactly("monitor.test resolved");
  }
}
