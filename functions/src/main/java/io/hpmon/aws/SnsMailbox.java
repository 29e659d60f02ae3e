package io.hpmon.aws;

import io.hpmon.Internal;
import io.hpmon.model.Finding;
import io.hpmon.model.Lapse;
import io.hpmon.model.Severity;
import io.hpmon.poll.Mailbox;
import java.util.List;
import java.util.Optional;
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
    if (address.isEmpty()) {
      return List.of();
    }
    List<String> severities =
        Stream.of(Severity.values())
            .filter(severity -> severity.compareTo(lowest) >= 0)
            .map(Severity::label)
            .toList();
    return Stream.concat(
            lapse(Lapse.ALERTS, alertTopicArn, severities).stream(),
            lapse(Lapse.ALARMS, alarmTopicArn, List.of()).stream())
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

  private Optional<Lapse> lapse(String topic, String arn, List<String> severities) {
    // In place of an ARN, SNS lists "PendingConfirmation" or "Deleted".
    List<String> own =
        sns
            .get()
            .listSubscriptionsByTopicPaginator(request -> request.topicArn(arn))
            .subscriptions()
            .stream()
            .filter(one -> address.equalsIgnoreCase(one.endpoint()))
            .map(Subscription::subscriptionArn)
            .toList();
    return own.stream().anyMatch(one -> one.startsWith("arn:"))
        ? Optional.empty()
        : Optional.of(
            new Lapse(topic, arn, address, own.contains("PendingConfirmation"), severities));
  }
}
