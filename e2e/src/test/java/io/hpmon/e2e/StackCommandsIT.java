package io.hpmon.e2e;

import static io.hpmon.e2e.Deployment.eventSummaries;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.Loopback;
import io.hpmon.testing.Vendor;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs hpmon.jar against a stack in moto, whose table the packaged poll fills. */
class StackCommandsIT {
  private Deployment stack;

  @BeforeEach
  void deploy() throws IOException {
    stack =
        new Deployment(
            Map.of("TimeZone", "Asia/Tokyo", "SlackWorkspaceId", "T1", "SlackChannelId", "C1"));
    stack.account = AccountBuilder.withGovernanceStatus("UpdateFailed");
  }

  @AfterEach
  void destroy() {
    stack.close();
  }

  private HpmonRun hpmon(String arguments) throws IOException, InterruptedException {
    return HpmonRun.run(
        HpmonRun.signedIn(Map.of()), (arguments + " --stack " + stack.name).split(" "));
  }

  private Document json(String arguments) throws IOException, InterruptedException {
    return Json.parse(hpmon("--output json " + arguments).ok());
  }

  @Test
  void statusHistoryReportAndCalendarShowWhatThePollStored() throws Exception {
    stack.poll();
    assertThat(hpmon("status").ok())
        .contains("Cluster policy research failed to update", "128 H100 GPUs", "JST", "workers")
        .doesNotContain("\033")
        .endsWith("\n3 open conditions: 2 critical, 1 warning.\n");
    Document status = json("status");
    assertThat(status.children("conditions"))
        .extracting(entry -> entry.text("severity"))
        .containsExactly("critical", "critical", "warning");
    assertThat(status.children("scopes").get(0).text("lastPoll")).endsWith("Z");

    stack.account = AccountBuilder.withGovernanceStatus("Updated");
    stack.poll();
    Document history = json("history --resource research --since 1h");
    assertThat(history.children("transitions"))
        .extracting(entry -> entry.text("from") + " " + entry.text("to"))
        .containsExactly("null UpdateFailed", "UpdateFailed Updated");
    assertThat(history.children("alerts"))
        .extracting(entry -> entry.child("data").text("state"))
        .containsExactly("firing", "resolved");
    assertThat(hpmon("history --since 2999-01-01").ok())
        .contains("Nothing is recorded in 111122223333/us-west-2", "give an earlier --since")
        .doesNotContain("research");
    assertThat(json("history --until 1h").children("alerts")).isEmpty();
    assertThat(hpmon("history --resource research").ok())
        .containsSubsequence(
            "first seen as UpdateFailed", "[CRITICAL]", "UpdateFailed -> Updated", "[RESOLVED]");
    hpmon("history --since 1h --until 2h").failedWith("--since must come before --until");
    hpmon("history --type nodes.*").failedWith("no alert type matches nodes.*");
    for (String command : List.of("status", "history", "doctor")) {
      assertThat(
              HpmonRun.run(
                      HpmonRun.signedIn(Map.of("COLUMNS", "80")), command, "--stack", stack.name)
                  .out()
                  .lines())
          .hasSizeGreaterThan(5)
          // A command stays on one line, so that it can be pasted.
          .allMatch(line -> line.length() <= 80 || line.startsWith("aws "));
    }
    assertThat(hpmon("report").ok()).contains("UpdateFailed -&gt; Updated", "stack " + stack.name);
    assertThat(hpmon("calendar").ok()).contains("SUMMARY:Last chance to extend plan llm");
  }

  @Test
  void statusAndDoctorShowTheGpusAndATeamSeesOnlyItsOwn() throws Exception {
    stack.account =
        new AccountBuilder(Template.HOME)
            .plan(
                "llm",
                "Active",
                Instant.now().minus(Duration.ofDays(1)),
                Instant.now().plus(Duration.ofDays(90)))
            .cluster("prod", "InService", "llm")
            .cluster("lab", "InService", "llm")
            .quota("vision", "prod", "UpdateFailed")
            .quota("speech", "prod", "UpdateFailed")
            .account;
    stack.account.serveGpus((cluster, hour) -> cluster.equals("prod") ? 40.0 : null);
    stack.poll();

    assertThat(json("status").children("usage").get(0).fields()).containsEntry("gpuPercent", 40);
    assertThat(hpmon("status --team vision --output json").ok())
        .contains("\"vision\"", "\"prod\"", "\"llm\"")
        .doesNotContain("speech", "\"lab\"");
    hpmon("status --team nobody").failedWith("speech and vision");
    assertThat(Json.parse(hpmon("doctor --output json").out()).children("checks"))
        .filteredOn(check -> check.text("check").equals("GPU metrics"))
        .map(check -> check.text("result") + " " + check.text("detail"))
        .satisfiesExactly(
            lab ->
                assertThat(lab)
                    .startsWith("note")
                    .contains("ClusterId=lab", "CloudWatch returned no data"),
            prod ->
                assertThat(prod)
                    .startsWith("ok")
                    .contains(
                        "node_gpu_utilization in /aws/sagemaker/Clusters with ClusterId=prod",
                        "has data up to"));
  }

  @Test
  void aSilenceHoldsMailUntilItIsRemoved() throws Exception {
    var mails = stack.subscribe("AlertTopic", null);
    var events = stack.subscribe("EventTopic", null);
    hpmon("silence add --type quota.* --for 1h --reason typo")
        .failedWith("no alert type matches quota.*");
    String id = json("silence add --type scheduler-config.* --for 4h --reason upgrade").text("id");
    Document silence = json("silence list").children("silences").get(0);
    assertThat(silence.text("setBy")).startsWith("arn:aws:");
    assertThat(
            Duration.between(
                Instant.parse(silence.text("from")), Instant.parse(silence.text("until"))))
        .hasHours(4);
    stack.poll();
    assertThat(mails.get()).hasSize(2).noneMatch(mail -> mail.text("Subject").contains("research"));
    assertThat(events.get())
        .hasSize(3)
        .filteredOn(entry -> entry.text("Message").contains("\"silenced\":true"))
        .hasSize(1);
    assertThat(hpmon("status").ok()).endsWith("2 critical, 1 warning (1 silenced).\n");
    hpmon("silence remove " + id).ok();
    hpmon("silence remove " + id).failedWith("there is no silence " + id);
    stack.poll();
    assertThat(mails.get())
        .extracting(mail -> mail.text("Subject"))
        .containsExactly("[CRITICAL] Still open: Cluster policy research failed to update");
  }

  @Test
  void doctorNamesEachGapAndATestAlertReachesEveryAlertTopic() throws Exception {
    Deployment.CLOUD_WATCH.setAlarmState(
        request ->
            request.alarmName(stack.name + "NoPollAlarm").stateValue("ALARM").stateReason("test"));
    HpmonRun sick = hpmon("doctor --output json");
    assertThat(sick.code()).isEqualTo(1);
    assertThat(Json.parse(sick.out()).children("checks"))
        .filteredOn(check -> check.text("result").equals("problem"))
        .extracting(check -> check.text("check"))
        .containsExactly("Last poll", "Alarms", "AlertTopic", "ChatTopic", "AlarmTopic");

    Deployment.CLOUD_WATCH.setAlarmState(
        request ->
            request.alarmName(stack.name + "NoPollAlarm").stateValue("OK").stateReason("test"));
    var inboxes =
        Stream.of("EventTopic", "AlertTopic", "ChatTopic", "AlarmTopic")
            .map(topic -> stack.subscribe(topic, null))
            .toList();
    assertThat(hpmon("doctor").ok()).contains("The stack has not polled yet");
    HpmonRun beforeAnyPoll = hpmon("status");
    assertThat(beforeAnyPoll.err()).contains("has not polled yet");
    assertThat(beforeAnyPoll.out())
        .endsWith("Nothing is open. There is no recent poll: run hpmon doctor.\n");
    stack.account = new AccountBuilder(Template.HOME).account;
    hpmon("test-alert --severity warning").ok();
    stack.poll();
    assertThat(eventSummaries(inboxes.get(0).get()))
        .containsExactly("monitor.test notice 111122223333/us-west-2");
    assertThat(inboxes.subList(1, 4))
        .extracting(inbox -> inbox.get().size())
        .containsExactly(1, 1, 0);
    assertThat(hpmon("doctor").ok()).doesNotContain("problem");
  }

  @Test
  void everyCommandOnAStackNamesItAndItsRegion() throws Exception {
    for (String command :
        List.of(
            "status",
            "history",
            "cost",
            "forecast",
            "plan llm",
            "report",
            "calendar",
            "doctor",
            "settings",
            "silence list",
            "silence add --type node.* --for 1w --reason x",
            "ack prod --reason x",
            "test-alert")) {
      assertThat(hpmon(command).err().lines())
          .as(command)
          .first()
          .isEqualTo("Stack " + stack.name + " in us-west-2");
    }
  }

  @Test
  void checkPollsTheLiveAccountWithoutTheStack() throws Exception {
    HpmonRun check =
        HpmonRun.run(HpmonRun.signedIn(stack.endpoints()), "check", "--output", "json");
    assertThat(check.code()).as(check.err()).isEqualTo(2);
    assertThat(Json.parse(check.out()).children("alerts"))
        .hasSize(3)
        .allMatch(event -> event.text("source").equals("hpmon/111122223333/us-west-2"));
  }

  @Test
  void eachErrorIsOneLine() throws Exception {
    HpmonRun.run(Map.of(), "status", "--region", "us-west-2").failedWith("no AWS credentials");
    HpmonRun.run(HpmonRun.signedIn(Map.of("AWS_DEFAULT_REGION", "")), "status")
        .failedWith("no AWS Region");
    HpmonRun.run(HpmonRun.signedIn(Map.of()), "status", "--profile", "nobody")
        .failedWith("no AWS profile nobody");
    HpmonRun.run(HpmonRun.signedIn(Map.of()), "status", "--stack", "nothing")
        .failedWith("there is no stack nothing in us-west-2");
    var denial =
        new Reply(
            400,
            "{\"__type\":\"AccessDeniedException\",\"message\":\"not authorized\\nto do that\"}",
            null);
    try (var denying = new Loopback(exchange -> Vendor.send(exchange, denial))) {
      String url = denying.url().toString();
      HpmonRun.run(
              HpmonRun.signedIn(Map.of("AWS_ENDPOINT_URL_DYNAMODB", url)),
              "status",
              "--stack",
              stack.name)
          .failedWith("AccessDeniedException: not authorized to do that");
      HpmonRun.run(HpmonRun.signedIn(Map.of("AWS_ENDPOINT_URL_SAGEMAKER", url)), "check")
          .failedWith("could not read");
    }
  }
}
