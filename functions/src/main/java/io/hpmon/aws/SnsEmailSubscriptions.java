package io.hpmon.aws;

import io.hpmon.Internal;
import io.hpmon.model.Finding;
import io.hpmon.model.Severity;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.poll.health.EmailSubscriptions;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.Subscription;

/**
 * Compares the topics' subscriptions with those that the template makes.
 *
 * @param address the {@code AlertEmail} parameter, or empty if the stack has none
 * @param lowest the lowest severity that is mailed to the address
 */
@Internal
public record SnsEmailSubscriptions(
    Supplier<SnsClient> sns,
    String address,
    Severity lowest,
    String alertTopicArn,
    String alarmTopicArn)
    implements EmailSubscriptions {
  @Override
  public List<MissingSubscription> missing() {
    return missing(this::subscriptions);
  }

  /** {@code subscriptions} lists the subscriptions of a topic, given its ARN. */
  public List<MissingSubscription> missing(Function<String, List<Subscription>> subscriptions) {
    if (address.isEmpty()) {
      return List.of();
    }
    List<String> severities =
        Stream.of(Severity.values())
            .filter(severity -> severity.compareTo(lowest) >= 0)
            .map(Severity::label)
            .toList();
    return Stream.concat(
            check(MissingSubscription.ALERTS, alertTopicArn, severities, subscriptions),
            check(MissingSubscription.ALARMS, alarmTopicArn, List.of(), subscriptions))
        .toList();
  }

  @Override
  public void alarm(Finding finding) {
    String subject = "[WARNING] HyperPod Monitor's alerts are not being mailed";
    String steps = String.join("\n\n", finding.nextSteps());
    String body = String.join("\n\n", finding.title(), finding.summary(), steps);
    sns.get().publish(request -> request.topicArn(alarmTopicArn).subject(subject).message(body));
  }

  public List<Subscription> subscriptions(String topicArn) {
    var pages = sns.get().listSubscriptionsByTopicPaginator(request -> request.topicArn(topicArn));
    return pages.subscriptions().stream().toList();
  }

  /** In place of an ARN, SNS lists "PendingConfirmation" or "Deleted". */
  public static boolean confirmed(Subscription subscription) {
    return subscription.subscriptionArn().startsWith("arn:");
  }

  public static boolean pending(Subscription subscription) {
    return subscription.subscriptionArn().equals("PendingConfirmation");
  }

  private Stream<MissingSubscription> check(
      String topic,
      String arn,
      List<String> severities,
      Function<String, List<Subscription>> subscriptions) {
    List<Subscription> ofAddress =
        subscriptions.apply(arn).stream()
            .filter(entry -> address.equalsIgnoreCase(entry.endpoint()))
            .toList();
    if (ofAddress.stream().anyMatch(SnsEmailSubscriptions::confirmed)) {
      return Stream.empty();
    }
    boolean pending = ofAddress.stream().anyMatch(SnsEmailSubscriptions::pending);
    return Stream.of(new MissingSubscription(topic, arn, address, pending, severities));
  }
}
