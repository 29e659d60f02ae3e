package io.hpmon.delivery.destination;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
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
  public List<Envelope> due(List<Envelope> waiting, Instant now) {
    return Bursts.due(waiting, now);
  }

  @Override
  public List<List<Envelope>> group(List<Envelope> waiting) {
    return Grouping.forPeople(waiting);
  }

  @Override
  public PreparedCall pack(List<Alert> alerts) {
    Message message = format.apply(alerts);
    return new PreparedCall(
        message.bytes() <= Message.MAX_BYTES,
        () -> Collections.nCopies(alerts.size(), publish(message)));
  }

  private Publisher.Result publish(Message message) {
    rate.waitIfNeeded();
    Publisher.Result result = publisher.publish(topic, List.of(message)).get(0);
    if (!(result instanceof Publisher.Result.Refused)) {
      rate.count();
    }
    return result;
  }
}
