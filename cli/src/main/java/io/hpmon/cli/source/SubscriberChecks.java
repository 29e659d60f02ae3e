package io.hpmon.cli.source;

import io.hpmon.aws.SnsEmailSubscriptions;
import io.hpmon.cli.source.Doctor.Check;
import io.hpmon.cli.source.Doctor.Verdict;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.health.MissingSubscription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.Subscription;

/** Checks that each SNS topic has a confirmed subscriber, for {@link Doctor}. */
final class SubscriberChecks {
  private SubscriberChecks() {}

  static List<Check> of(DeployedStack stack, boolean anyRoutes) {
    var topics = new LinkedHashMap<String, List<Subscription>>();
    var missing = new HashMap<String, MissingSubscription>();
    try (SnsClient sns = stack.aws().clients().sns()) {
      String alertArn = stack.outputs().getOrDefault("AlertTopicArn", "");
      String alarmArn = stack.outputs().getOrDefault("AlarmTopicArn", "");
      SnsEmailSubscriptions email =
          stack.settings().emailSubscriptions(() -> sns, alertArn, alarmArn);
      var byArn = new HashMap<String, List<Subscription>>();
      for (String topic :
          List.of(
              MissingSubscription.ALERTS, "EventTopic", "ChatTopic", MissingSubscription.ALARMS)) {
        String arn = stack.outputs().get(topic + "Arn");
        if (arn != null) {
          topics.put(topic, byArn.computeIfAbsent(arn, email::subscriptions));
        }
      }
      email
          .missing(arn -> byArn.getOrDefault(arn, List.of()))
          .forEach(subscription -> missing.put(subscription.topic(), subscription));
    }
    boolean alertsReachSomeone =
        anyRoutes
            || topics.entrySet().stream()
                .filter(topic -> !topic.getKey().equals(MissingSubscription.ALARMS))
                .flatMap(topic -> topic.getValue().stream())
                .anyMatch(SnsEmailSubscriptions::confirmed);
    var checks = new ArrayList<Check>();
    topics.forEach(
        (topic, subscriptions) ->
            checks.add(check(topic, subscriptions, missing.get(topic), alertsReachSomeone)));
    return checks;
  }

  private static Check check(
      String topic,
      List<Subscription> subscriptions,
      @Nullable MissingSubscription missing,
      boolean alertsReachSomeone) {
    String command = missing == null ? null : Text.command(missing.command());
    if (missing != null && !missing.pending()) {
      String detail = missing.inWords() + ". Deploying again does not fix this.";
      return new Check(topic, Verdict.PROBLEM, detail, command);
    }
    List<String> pending =
        subscriptions.stream()
            .filter(SnsEmailSubscriptions::pending)
            .map(Subscription::endpoint)
            .toList();
    if (!pending.isEmpty()) {
      String remedy =
          "Open the link in the mail from AWS Notifications within 48 hours. Check the spam folder"
              + " too.";
      return new Check(
          topic, Verdict.PROBLEM, "Not confirmed: " + Words.list(pending) + ". " + remedy, command);
    }
    long confirmed = subscriptions.stream().filter(SnsEmailSubscriptions::confirmed).count();
    if (confirmed > 0) {
      return new Check(topic, Verdict.OK, Words.count(confirmed, "confirmed subscriber"));
    }
    boolean optional =
        topic.equals("EventTopic")
            || (topic.equals(MissingSubscription.ALERTS) && alertsReachSomeone);
    String remedy =
        topic.equals("ChatTopic")
            ? "Check the channel in Amazon Q Developer."
            : "Set AlertEmail, or subscribe to the topic.";
    return new Check(
        topic,
        optional ? Verdict.NOTE : Verdict.PROBLEM,
        "No confirmed subscriber." + (optional ? "" : " " + remedy));
  }
}
