package io.hpmon.aws;

import io.hpmon.Internal;
import io.hpmon.model.Finding;
import io.hpmon.model.Lapse;
import io.hpmon.model.Severity;
import io.hpmon.poll.Mailbox;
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
public record SnsMailbox(
    Supplier<SnsClient> sns,
    String address,
    Severity lowest,
    String alertTopicArn,
    String alarmTopicArn)
    implements Mailbox {
  @Override
  public List<Lapse> lapses() {
    return lapses(this::subscriptions);
  }

  /** {@code subscriptions} gives those of a topic, by its ARN. */
  public List<Lapse> lapses(Function<String, List<Subscription>> subscriptions) {
    if (address.isEmpty()) {
      return List.of();
    }
    List<String> severities =
        Stream.of(Severity.values())
            .filter(severity -> severity.compareTo(lowest) >= 0)
            .map(Severity::label)
            .toList();
    return Stream.concat(
            lapse(Lapse.ALERTS, alertTopicArn, severities, subscriptions.apply(alertTopicArn))
                .stream(),
            lapse(Lapse.ALARMS, alarmTopicArn, List.of(), subscriptions.apply(alarmTopicArn))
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

  private Optional<Lapse> lapse(
      String topic, String arn, List<String> severities, List<Subscription> all) {
    List<Subscription> own =
        all.stream().filter(one -> address.equalsIgnoreCase(one.endpoint())).toList();
    return own.stream().anyMatch(SnsMailbox::confirmed)
        ? Optional.empty()
        : Optional.of(
            new Lapse(topic, arn, address, own.stream().anyMatch(SnsMailbox::pending), severities));
  }
}
