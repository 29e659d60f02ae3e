package io.hpmon.e2e;

import static io.hpmon.e2e.Deployment.event;
import static io.hpmon.e2e.Deployment.said;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.SandboxServer;
import io.hpmon.model.Scope;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged handlers, on the files in events/, against moto. */
class FunctionsIT {
  private static List<String> subjects(List<Document> mails) {
    return mails.stream().map(mail -> mail.text("Subject")).toList();
  }

  private static String hpmon(Deployment stack, String command) throws Exception {
    return Jar.run(Jar.signedIn(Map.of()), command, "--stack", stack.name).ok();
  }

  @Test
  void aFailureIsStoredPublishedOnceAndResolved() throws Exception {
    try (var stack = new Deployment(Map.of("SlackWorkspaceId", "T1", "SlackChannelId", "C1"))) {
      var events = stack.subscribe("EventTopic", null);
      var mails = stack.subscribe("AlertTopic", null);
      var chat = stack.subscribe("ChatTopic", null);
      stack.account = Wire.troubled("UpdateFailed");
      assertThat(stack.poll().child("sent").fields())
          .isEqualTo(Map.of("event", 3, "mail", 3, "chat", 3));
      assertThat(said(events.get()))
          .containsExactlyInAnyOrder(
              "scheduler-config.failed firing research",
              "compute-quota.failed firing speech",
              "reservation.expiring firing llm");
      assertThat(subjects(mails.get()))
          .hasSize(2)
          .contains("[CRITICAL] Cluster policy research failed to update (+1 more)");
      assertThat(chat.get())
          .hasSize(2)
          .allMatch(one -> "custom".equals(Json.parse(one.text("Message")).text("source")));

      try (var cold = new LambdaProcess(stack.template, "PollFunction", stack.endpoints())) {
        assertThat(cold.succeed("null").integer("raised")).isZero();
      }
      stack.account = Wire.troubled("Updated");
      stack.poll();
      assertThat(said(events.get()))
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
  void theFilterPoliciesInTheManualAndTheTemplateSelectWhatTheySay() throws Exception {
    try (var stack =
        new Deployment(Map.of("AlertEmail", "oncall@example.com", "EmailSeverity", "critical"))) {
      String manual = Files.readString(Template.ROOT.resolve("docs/routing.md"));
      var inboxes = new LinkedHashMap<String, Supplier<List<Document>>>();
      Pattern.compile("(?m)^\\| ([^|]+) \\| `(\\{.*})` \\|$")
          .matcher(manual)
          .results()
          .forEach(row -> inboxes.put(row.group(1), stack.subscribe("EventTopic", row.group(2))));
      var email =
          stack.subscribe(
              "AlertTopic",
              Json.write(
                  stack
                      .template
                      .properties("AlertEmailSubscription")
                      .child("FilterPolicy")
                      .fields()));
      stack.account = Wire.troubled("UpdateFailed");
      stack.poll();
      var received = new LinkedHashMap<String, Set<String>>();
      inboxes.forEach(
          (purpose, inbox) ->
              received.put(
                  purpose,
                  said(inbox.get()).stream()
                      .map(line -> line.substring(line.lastIndexOf(' ') + 1))
                      .collect(Collectors.toSet())));
      assertThat(received)
          .isEqualTo(
              Map.of(
                  "Team vision's alerts alone", Set.of("llm", "research"),
                  "Everything about cluster prod", Set.of("llm", "research", "speech"),
                  "GPU capacity that is about to go", Set.of("llm"),
                  "Trainium only", Set.of(),
                  "What should wake someone", Set.of("research", "speech"),
                  "One account and Region", Set.of("llm", "research", "speech")));
      assertThat(subjects(email.get()))
          .hasSize(1)
          .allMatch(subject -> subject.startsWith("[CRITICAL]"));
    }
  }

  @Test
  void eventsWaitForThePollAndAMalformedOneChangesNothing() throws Exception {
    try (var stack = new Deployment(Map.of())) {
      var mails = stack.subscribe("AlertTopic", null);
      stack.account = new Wire(Template.HOME).account;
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
      assertThat(hpmon(stack, "status"))
          .containsPattern("prod +1 +1 node fault.*HyperPod is repairing the node");
      assertThat(hpmon(stack, "history"))
          .contains("is unhealthy (held back: HyperPod is repairing the node)");
      stack.function("DigestFunction").succeed(event("digest"));
      assertThat(mails.get())
          .singleElement()
          .extracting(mail -> mail.text("Message"))
          .asString()
          .contains("prod: 1 node fault");
      assertThat(hpmon(stack, "status")).doesNotContain("node fault");
    }
  }

  @Test
  void workersPublishEventsAndTheNextPollSendsTheMailAndTheDigestCoversAll() throws Exception {
    try (var stack = new Deployment(Map.of("Regions", "us-east-1", "Accounts", "222233334444"))) {
      var events = stack.subscribe("EventTopic", null);
      var mails = stack.subscribe("AlertTopic", null);
      stack.account = new Wire(Template.HOME).account;
      assertThat(stack.poll().integer("queued")).isEqualTo(3);
      assertThat(Deployment.take(stack.template.refs.get("ScopeQueue")))
          .containsExactlyInAnyOrder(
              "111122223333/us-east-1", "222233334444/us-east-1", "222233334444/us-west-2");

      stack.account =
          new Wire(new Scope("222233334444", "us-east-1"))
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
          .extracting(one -> one.text("itemIdentifier"))
          .containsExactly("garbage");
      assertThat(said(events.get())).containsExactly("scheduler-config.failed firing research");
      assertThat(mails.get()).isEmpty();

      stack.account = new Wire(Template.HOME).account;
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

  /** sam local gives each topic's logical id for its ARN, and applies --env-vars. */
  @ParameterizedTest
  @CsvSource({
    "PollFunction,poll,of plan llm-pretrain",
    "EventFunction,node-unhealthy,Xid 79",
    "DigestFunction,digest,[DIGEST]",
    "WorkerFunction,worker,of plan llm-pretrain"
  })
  void underSamLocalEachFunctionIsADryRunOnTheSandbox(String function, String event, String printed)
      throws Exception {
    Template local = Template.with(Map.of());
    try (var sandbox =
        SandboxServer.start(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            () -> new DemoAccount(Instant.now()).at(Instant.now()))) {
      var environment =
          new HashMap<>(Map.of("AWS_SAM_LOCAL", "true", "AWS_ENDPOINT_URL", sandbox.url()));
      Json.parse(event("env/sandbox"))
          .child("Parameters")
          .fields()
          .forEach((name, value) -> environment.put(name, (String) value));
      environment.replace("SANDBOX_URL", sandbox.url());
      try (var lambda = new LambdaProcess(local, function, environment)) {
        lambda.succeed(event(event));
        assertThat(lambda.log()).contains("Dry run", printed);
      }
    }
  }

  @Test
  void aBadSettingIsReportedWithTheOtherAlertsAndThenFailsTheInvocationByName() throws Exception {
    try (var stack = new Deployment(Map.of("TimeZone", "PST", "IdleBelowPercent", "12.5"))) {
      var events = stack.subscribe("EventTopic", null);
      stack.account = Wire.troubled("Updated");
      stack.function("EventFunction").succeed(event("node-unhealthy"));
      assertThat(stack.function("PollFunction").invoke("{}"))
          .matches(reply -> !reply.ok())
          .extracting(LambdaProcess.Reply::body)
          .asString()
          .contains("TimeZone", "PST");
      assertThat(said(events.get()))
          .hasSize(3)
          .contains("monitor.misconfigured firing TimeZone", "reservation.expiring firing llm");
      Jar doctor = Jar.run(Jar.signedIn(Map.of()), "doctor", "--stack", stack.name);
      assertThat(doctor.out()).containsPattern("Settings +problem +TimeZone");
    }
  }

  @Test
  void aLostSubscriptionIsReportedAndItsCommandRestoresIt() throws Exception {
    try (var stack =
        new Deployment(Map.of("AlertEmail", "oncall@example.com", "EmailSeverity", "warning"))) {
      var events = stack.subscribe("EventTopic", null);
      var alarms = stack.subscribe("AlarmTopic", null);
      Deployment.SNS.subscribe(
          request ->
              request
                  .topicArn(stack.template.refs.get("AlarmTopic"))
                  .protocol("email")
                  .endpoint("OnCall@example.com"));
      stack.account = new Wire(Template.HOME).account;
      stack.function("DigestFunction").succeed(event("digest"));
      stack.poll();

      assertThat(said(events.get())).containsExactly("monitor.unsubscribed firing AlertEmail");
      String command =
          Jar.run(Jar.signedIn(Map.of("COLUMNS", "60")), "doctor", "--stack", stack.name)
              .out()
              .lines()
              .filter(line -> line.startsWith("aws sns subscribe"))
              .findFirst()
              .orElseThrow();
      assertThat(alarms.get())
          .singleElement()
          .extracting(mail -> mail.text("Message"))
          .asString()
          .contains(command);
      String filter =
          Json.parse(command.substring(command.indexOf('{'), command.length() - 1))
              .text("FilterPolicy");
      assertThat(filter)
          .isEqualTo(
              Json.write(
                  stack
                      .template
                      .properties("AlertEmailSubscription")
                      .child("FilterPolicy")
                      .fields()));

      Deployment.SNS.subscribe(
          request ->
              request
                  .topicArn(stack.template.refs.get("AlertTopic"))
                  .protocol("email")
                  .endpoint("oncall@example.com"));
      stack.poll();
      stack.poll();
      assertThat(said(events.get())).containsExactly("monitor.unsubscribed resolved AlertEmail");
    }
  }

  @Test
  void aDryRunOfAWorkerAssumesNoRole() throws Exception {
    try (var sageMaker =
            SandboxServer.start(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                () -> Wire.troubled("UpdateFailed"));
        var worker =
            new LambdaProcess(
                Template.with(Map.of("Regions", "us-east-1")),
                "WorkerFunction",
                Map.of(
                    "AWS_SAM_LOCAL",
                    "true",
                    "ACCOUNT_ID",
                    "123456789012",
                    "AWS_ENDPOINT_URL",
                    sageMaker.url()))) {
      worker.succeed(event("worker"));
      assertThat(worker.log()).contains("research failed to update").doesNotContain("AssumeRole");
    }
  }

  @Test
  void underSamLocalAPollOnADeployedTableRetiresNoScope() throws Exception {
    try (var stack = new Deployment(Map.of("Regions", "us-east-1"))) {
      stack.account = new Wire(Template.HOME).account;
      stack.function("WorkerFunction").succeed(event("worker"));
      var environment = new HashMap<>(stack.endpoints());
      environment.putAll(Map.of("AWS_SAM_LOCAL", "true", "REGIONS", "", "SCOPE_QUEUE_URL", ""));
      try (var local = new LambdaProcess(stack.template, "PollFunction", environment)) {
        local.succeed(event("poll"));
      }

      assertThat(hpmon(stack, "status")).contains("111122223333/us-east-1");
    }
  }
}
