package io.hpmon.rules.monitor;

import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.List;
import java.util.stream.Collectors;

/** The {@code AlertEmail} address is not subscribed to the topic for alerts, or for alarms. */
record Unsubscribed(Scope scope, List<MissingSubscription> missing) implements Fact {
  @Override
  public AlertType type() {
    return AlertType.MONITOR_UNSUBSCRIBED;
  }

  @Override
  public AlertSubject subject() {
    return new AlertSubject(scope.id(), "AlertEmail", List.of());
  }

  @Override
  public String fingerprint() {
    return Text.hash(address() + topics());
  }

  @Override
  public void writeText(Draft draft) {
    String missed =
        topics().stream()
            .map(topic -> topic.equals(MissingSubscription.ALERTS) ? "alerts" : "alarms")
            .collect(Collectors.joining(" or "));
    draft
        .title(address() + " is not getting the monitor's " + missed)
        .detail("address", address())
        .detail(Detail.UNSUBSCRIBED_TOPICS, topics());
    for (MissingSubscription subscription : missing) {
      draft
          .say(subscription.inWords() + ".")
          .command(
              "Subscribe the address to " + subscription.topic() + ":", subscription.command());
    }
    draft
        .say(
            "A subscription expires if it is not confirmed within 48 hours. It also ends if anyone"
                + " follows the unsubscribe link in a mail. Deploying again does not restore it.")
        .step(
            "Within 48 hours, open the link in each mail from AWS Notifications. Check the spam"
                + " folder too.");
  }

  private String address() {
    return missing.get(0).address();
  }

  private List<String> topics() {
    return missing.stream().map(MissingSubscription::topic).toList();
  }
}
