package io.hpmon.aws;

import io.hpmon.Internal;
import io.hpmon.model.Finding;
import io.hpmon.model.Severity;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.poll.health.EmailSubscriptions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.Subscription;

/**
 * Compares the topics' subscriptions with those that the template makes.
 *
 * @param address empty if the stack has none
 * @param lowest the least severe alert that it gets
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

  /** {@code subscriptions} gives those of a topic, by its ARN. */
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
            lapse(
                MissingSubscription.ALERTS,
                alertTopicArn,
                severities,
                subscriptions.apply(alertTopicArn))
                .stream(),
            lapse(
                MissingSubscription.ALARMS,
                alarmTopicArn,
                List.of(),
                subscriptions.apply(alarmTopicArn))
                .stream())
        .toList();
  }

  @Override
  public void alarm(Finding finding) {
    sns.get()
        .publish(
            request ->
                request
                    .topicArn(alarmTopicArn)
                    .subject("[WARNING] HyperPod Monitor's alerts are not being mailed")
                    .message(
                        finding.title()
                            + "\n\n"
                            + finding.summary()
                            + "\n\n"
                            + String.join("\n\n", finding.nextSteps())));
  }

  public List<Subscription> subscriptions(String topicArn) {
    return sns
        .get()
        .listSubscriptionsByTopicPaginator(request -> request.topicArn(topicArn))
        .subscriptions()
        .stream()
        .toList();
  }

  /** In place of an ARN, SNS lists "PendingConfirmation" or "Deleted". */
  public static boolean confirmed(Subscription subscription) {
    return subscription.subscriptionArn().startsWith("arn:");
  }

  public static boolean pending(Subscription subscription) {
    return subscription.subscriptionArn().equals("PendingConfirmation");
  }

  private Optional<MissingSubscription> lapse(
      String topic, String arn, List<String> severities, List<Subscription> all) {
    List<Subscription> own =
        all.stream().filter(one -> address.equalsIgnoreCase(one.endpoint())).toList();
    return own.stream().anyMatch(SnsEmailSubscriptions::confirmed)
        ? Optional.empty()
        : Optional.of(
            new MissingSubscription(
                topic,
                arn,
                address,
                own.stream().anyMatch(SnsEmailSubscriptions::pending),
                severities));
  }
}
