package io.hpmon.model.health;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A subscription of {@code AlertEmail} that gets no mail.
 *
 * @param topic the topic's logical id in the template
 * @param pending the subscription exists, but has not been confirmed
 * @param severities the severities that its filter lets through; empty if it has no filter
 */
@Internal
public record MissingSubscription(
    String topic, String topicArn, String address, boolean pending, List<String> severities) {
  public static final String ALERTS = "AlertTopic";
  public static final String ALARMS = "AlarmTopic";

  public String inWords() {
    return address
        + (pending ? " has not confirmed its subscription to " : " is not subscribed to ")
        + topic;
  }

  /** The command that subscribes as the template does, or sends the confirmation mail again. */
  public List<String> command() {
    var words = new ArrayList<>(List.of("aws", "sns", "subscribe"));
    words.addAll(List.of("--region", Scope.ofArn(topicArn).orElseThrow().region()));
    words.addAll(List.of("--topic-arn", topicArn));
    words.addAll(List.of("--protocol", "email", "--notification-endpoint", address));
    if (!severities.isEmpty()) {
      // The policy is JSON within JSON.
      String passed =
          severities.stream()
              .map(severity -> "\\\"" + severity + "\\\"")
              .collect(Collectors.joining(","));
      words.addAll(
          List.of("--attributes", "{\"FilterPolicy\":\"{\\\"severity\\\":[" + passed + "]}\"}"));
    }
    return words;
  }
}
