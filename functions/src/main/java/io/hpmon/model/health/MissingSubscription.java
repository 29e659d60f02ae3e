package io.hpmon.model.health;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A subscription of {@code AlertEmail} that gets no mail.
 *
 * @param topic its logical id
 * @param pending it exists, and has not been confirmed
 * @param severities what its filter passes; empty if it has none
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

  /** Subscribes as the template does, or sends the confirmation again. */
  public List<String> command() {
    var words =
        new ArrayList<>(
            List.of(
                "aws",
                "sns",
                "subscribe",
                "--region",
                Scope.ofArn(topicArn).orElseThrow().region(),
                "--topic-arn",
                topicArn,
                "--protocol",
                "email",
                "--notification-endpoint",
                address));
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
