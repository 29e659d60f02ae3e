package io.hpmon.e2e;

import static io.hpmon.e2e.Deployment.event;
import static io.hpmon.e2e.Deployment.eventSummaries;
import static io.hpmon.e2e.Deployment.subjects;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Checks which subscriber gets which messages of the topics, against moto's SNS. */
class SubscriptionsIT {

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
      stack.account = AccountBuilder.withGovernanceStatus("UpdateFailed");
      stack.poll();
      var received = new LinkedHashMap<String, Set<String>>();
      inboxes.forEach(
          (purpose, inbox) ->
              received.put(
                  purpose,
                  eventSummaries(inbox.get()).stream()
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
      stack.account = new AccountBuilder(Template.HOME).account;
      stack.function("DigestFunction").succeed(event("digest"));
      stack.poll();

      assertThat(eventSummaries(events.get()))
          .containsExactly("monitor.unsubscribed firing AlertEmail");
      String command =
          HpmonRun.run(HpmonRun.signedIn(Map.of("COLUMNS", "60")), "doctor", "--stack", stack.name)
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
      assertThat(eventSummaries(events.get()))
          .containsExactly("monitor.unsubscribed resolved AlertEmail");
    }
  }
}
