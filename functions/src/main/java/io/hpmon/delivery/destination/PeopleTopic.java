package io.hpmon.delivery.destination;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Lapse;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Mail or chat: alerts are merged into few messages, which go out at a pace that SNS allows. */
record PeopleTopic(
    Topic topic, Function<List<Alert>, Message> format, Publisher publisher, RateLimit rate)
    implements Destination {
  @Override
  public String id() {
    return topic.name();
  }

  @Override
  public Optional<String> laneFor(Alert alert) {
    Lane lane =
        alert.finding().type() == AlertType.MONITOR_DIGEST
            ? Lane.digest(topic)
            : Lane.alerts(topic);
    boolean unheard =
        topic == Topic.MAIL
            && alert.state() != Alert.State.RESOLVED
            && alert.finding().type() == AlertType.MONITOR_UNSUBSCRIBED
            && alert.finding().details().get("topics") instanceof List<?> topics
            && topics.contains(Lapse.ALERTS);
    return alert.attention().told() && !unheard ? Optional.of(lane.name()) : Optional.empty();
  }

  @Override
  public List<Envelope> due(List<Envelope> waiting, Instant now) {
    return Bursts.due(waiting, now);
  }

  @Override
  public List<List<Envelope>> group(List<Envelope> waiting) {
    return Grouping.forPeople(waiting);
  }

  @Override
  public Parcel pack(List<Alert> alerts) {
    Message message = format.apply(alerts);
    return new Parcel(
        message.bytes() <= Message.MAX_BYTES,
        () -> Collections.nCopies(alerts.size(), publish(message)));
  }

  private Publisher.Result publish(Message message) {
    rate.awaitTurn();
    Publisher.Result result = publisher.publish(topic, List.of(message)).get(0);
    if (!(result instanceof Publisher.Result.Refused)) {
      rate.count();
    }
    return result;
  }
}
