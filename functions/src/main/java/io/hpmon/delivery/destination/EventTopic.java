package io.hpmon.delivery.destination;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.EventFormat;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import java.util.List;

/** Programs get every alert, each as a message of its own. */
record EventTopic(Publisher publisher) implements Destination {
  private static final int MAX_BATCH = 10;

  @Override
  public String id() {
    return Topic.EVENT.name();
  }

  @Override
  public List<List<Envelope>> group(List<Envelope> waiting) {
    return Grouping.forPrograms(waiting, MAX_BATCH, Alert::key);
  }

  @Override
  public PreparedCall pack(List<Alert> alerts) {
    List<Message> messages = alerts.stream().map(EventFormat::message).toList();
    return new PreparedCall(
        messages.stream().mapToInt(Message::bytes).sum() <= Message.MAX_BYTES,
        () -> publisher.publish(Topic.EVENT, messages));
  }
}
