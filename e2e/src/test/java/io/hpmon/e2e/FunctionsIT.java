package io.hpmon.e2e;

import static io.hpmon.e2e.Deployment.event;
import static io.hpmon.e2e.Deployment.eventSummaries;
import static io.hpmon.e2e.Deployment.subjects;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Scope;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The packaged handlers, on the files in events/, against moto. */
class FunctionsIT {

  @Test
  void aFailureIsStoredPublishedOnceAndResolved() throws Exception {
    try (var stack = new Deployment(Map.of("SlackWorkspaceId", "T1", "SlackChannelId", "C1"))) {
      var events = stack.subscribe("EventTopic", null);
      var mails = stack.subscribe("AlertTopic", null);
      var chat = stack.subscribe("ChatTopic", null);
      stack.account = AccountBuilder.withGovernanceStatus("UpdateFailed");
      assertThat(stack.poll().child("sent").fields())
          .isEqualTo(Map.of("event", 3, "mail", 3, "chat", 3));
      assertThat(eventSummaries(events.get()))
          .containsExactlyInAnyOrder(
              "scheduler-config.failed firing research",
              "compute-quota.failed firing speech",
              "reservation.expiring firing llm");
      assertThat(subjects(mails.get()))
          .hasSize(2)
          .contains("[CRITICAL] Cluster policy research failed to update (+1 more)");
      assertThat(chat.get())
          .hasSize(2)
          .allMatch(entry -> "custom".equals(Json.parse(entry.text("Message")).text("source")));

      try (var cold = new LambdaProcess(stack.template, "PollFunction", stack.endpoints())) {
        assertThat(cold.succeed("null").integer("raised")).isZero();
      }
      stack.account = AccountBuilder.withGovernanceStatus("Updated");
      stack.poll();
      assertThat(eventSummaries(events.get()))
          .containsExactlyInAnyOrder(
              "scheduler-config.failed resolved research", "compute-quota.failed resolved speech");

      List<Document> lines =
          stack
              .function("PollFunction")
              .log()
              .lines()
              .filter(line -> line.startsWith("{"))
              .map(Json::parse)
              .filter(line -> "poll".equals(line.text("message")))
              .toList();
      for (String alarm : List.of("NoPollAlarm", "UndeliveredAlarm")) {
        Document watched = stack.template.properties(alarm);
        Document directive = lines.get(0).child("_aws").children("CloudWatchMetrics").get(0);
        assertThat(directive.text("Namespace")).isEqualTo(watched.text("Namespace"));
        assertThat(directive.children("Metrics"))
            .hasSize(2)
            .anyMatch(metric -> metric.text("Name").equals(watched.text("MetricName")));
        assertThat(lines.get(0).text(watched.children("Dimensions").get(0).text("Name")))
            .isEqualTo(watched.children("Dimensions").get(0).text("Value"));
      }
      assertThat(lines).extracting(line -> line.integer("SuccessfulPolls")).containsExactly(1, 1);
    }
  }

  @Test
  void eventsWaitForThePollAndAMalformedOneChangesNothing() throws Exception {
    try (var stack = new Deployment(Map.of())) {
      var mails = stack.subscribe("AlertTopic", null);
      stack.account = new AccountBuilder(Template.HOME).account;
      var outcomes = new ArrayList<String>();
      for (String payload :
          List.of(
              event("node-unhealthy"),
              event("node-unhealthy"),
              event("cluster-error"),
              event("poll"),
              event("node-unhealthy").replace("ClusterArn", "Arn"))) {
        outcomes.add(stack.function("EventFunction").succeed(payload).text("outcome"));
      }
      assertThat(outcomes)
          .containsExactly("recorded", "repeat", "recorded", "ignored", "malformed");
      assertThat(stack.function("EventFunction").log()).contains("ClusterArn is missing");
      assertThat(mails.get()).isEmpty();
      stack.poll();
      assertThat(mails.get())
          .singleElement()
          .extracting(mail -> mail.text("Message"))
          .asString()
          .contains("Xid 79", "The subnet has no free addresses.");
      stack
          .function("EventFunction")
          .succeed(event("node-unhealthy").replace("\"None\"", "\"Reboot\""));
      stack.poll();
      assertThat(mails.get()).isEmpty();
      assertThat(stack.hpmon("status"))
          .containsPattern("prod +1 +1 node fault.*HyperPod is repairing the node");
      assertThat(stack.hpmon("history"))
          .contains("is unhealthy (held back: HyperPod is repairing the node)");
      stack.function("DigestFunction").succeed(event("digest"));
      assertThat(mails.get())
          .singleElement()
          .extracting(mail -> mail.text("Message"))
          .asString()
          .contains("prod: 1 node fault");
      assertThat(stack.hpmon("status")).doesNotContain("node fault");
    }
  }

  @Test
  void workersPublishEventsAndTheNextPollSendsTheMailAndTheDigestCoversAll() throws Exception {
    try (var stack = new Deployment(Map.of("Regions", "us-east-1", "Accounts", "222233334444"))) {
      var events = stack.subscribe("EventTopic", null);
      var mails = stack.subscribe("AlertTopic", null);
      stack.account = new AccountBuilder(Template.HOME).account;
      assertThat(stack.poll().integer("queued")).isEqualTo(3);
      assertThat(Deployment.take(stack.template.refs.get("ScopeQueue")))
          .containsExactlyInAnyOrder(
              "111122223333/us-east-1", "222233334444/us-east-1", "222233334444/us-west-2");

      stack.account =
          new AccountBuilder(new Scope("222233334444", "us-east-1"))
              .policy("research", "prod", "CreateFailed")
              .account;
      String batch =
          Json.write(
              Map.of(
                  "Records",
                  List.of(
                      Map.of("messageId", "good", "body", "222233334444/us-east-1"),
                      Map.of("messageId", "garbage", "body", "what"),
                      Map.of("messageId", "unwatched", "body", "999988887777/us-east-1"),
                      Map.of(
                          "messageId",
                          "stale",
                          "body",
                          "222233334444/us-west-2",
                          "attributes",
                          Map.of("SentTimestamp", "1000")))));
      assertThat(stack.function("WorkerFunction").succeed(batch).children("batchItemFailures"))
          .extracting(entry -> entry.text("itemIdentifier"))
          .containsExactly("garbage");
      assertThat(eventSummaries(events.get()))
          .containsExactly("scheduler-config.failed firing research");
      assertThat(mails.get()).isEmpty();

      stack.account = new AccountBuilder(Template.HOME).account;
      assertThat(
              stack
                  .function("WorkerFunction")
                  .succeed(event("worker"))
                  .children("batchItemFailures"))
          .isEmpty();
      stack.poll();
      assertThat(mails.get()).hasSize(1);
      stack.function("DigestFunction").succeed(event("digest"));
      assertThat(stack.function("DigestFunction").succeed(event("digest")).text("outcome"))
          .isEqualTo("repeat");
      assertThat(mails.get())
          .singleElement()
          .extracting(mail -> mail.text("Message"))
          .asString()
          .contains("research failed to create (222233334444/us-east-1)");

      Moto.DYNAMO_DB.deleteTable(
          request -> request.tableName(stack.template.refs.get("StateTable")));
      assertThat(stack.function("WorkerFunction").invoke(event("worker")).ok()).isFalse();
      assertThat(stack.function("PollFunction").invoke(event("poll")).ok()).isFalse();
    }
  }

  @Test
  void aBadSettingIsReportedWithTheOtherAlertsAndThenFailsTheInvocationByName() throws Exception {
    try (var stack = new Deployment(Map.of("TimeZone", "PST", "IdleBelowPercent", "12.5"))) {
      var events = stack.subscribe("EventTopic", null);
      stack.account = AccountBuilder.withGovernanceStatus("Updated");
      stack.function("EventFunction").succeed(event("node-unhealthy"));
      assertThat(stack.function("PollFunction").invoke("{}"))
          .matches(reply -> !reply.ok())
          .extracting(LambdaProcess.Reply::body)
          .asString()
          .contains("TimeZone", "PST");
      assertThat(eventSummaries(events.get()))
          .hasSize(3)
          .contains("monitor.misconfigured firing TimeZone", "reservation.expiring firing llm");
      HpmonRun doctor = HpmonRun.run(HpmonRun.signedIn(Map.of()), "doctor", "--stack", stack.name);
      assertThat(doctor.out()).containsPattern("Settings +problem +TimeZone");
    }
  }
}
