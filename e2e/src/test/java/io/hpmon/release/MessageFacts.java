package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.aws.SnsPublisher;
import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.EventFormat;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.e2e.Deployment;
import io.hpmon.model.AlertType;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeSns;
import io.hpmon.testing.Samples;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What subscribers rely on: alert types, the fields of events, and message attributes. */
@SuppressWarnings("deprecation")
final class MessageFacts {
  private static final Map<Topic, String> TOPICS =
      Map.of(Topic.EVENT, "EventTopic", Topic.MAIL, "AlertTopic", Topic.CHAT, "ChatTopic");

  private MessageFacts() {}

  static List<String> of(FakeSns sent, Deployment stack) {
    var facts = new ArrayList<String>();
    Stream.of(AlertType.values()).forEach(type -> facts.add("alert " + type.label()));
    sent.on(Topic.EVENT).forEach(message -> facts.addAll(event(Json.parse(message.body()))));
    // A truncated alert has an extra field. It is made here to keep the recorded table small.
    var cut = EventFormat.event(Bounds.fit(Samples.saying("large", "x".repeat(200_000))));
    facts.addAll(event(Json.parse(Json.write(cut))));
    TOPICS.keySet().forEach(topic -> facts.addAll(attributes(topic, sent.on(topic), stack)));
    return facts;
  }

  private static List<String> event(Document event) {
    Document data = event.child("data");
    String alert = "alert " + event.text("type");
    return Stream.of(
            Stream.of(alert + " state " + data.text("state")),
            JsonPaths.of(alert + " details", data.child("details").fields()),
            JsonPaths.of("event", event.fields()).filter(path -> !path.contains(".details.")))
        .flatMap(facts -> facts)
        .toList();
  }

  /** Publishes through moto, because only the real publisher sets the type of each attribute. */
  private static List<String> attributes(Topic topic, List<Message> messages, Deployment stack) {
    String id = TOPICS.get(topic);
    var inbox = stack.subscribe(id, null);
    var sns = new SnsPublisher(() -> Deployment.SNS, Map.of(topic, stack.template.refs.get(id)));
    Set<String> names = new HashSet<>();
    for (Message message : messages) {
      if (names.addAll(message.attributes().keySet())) {
        assertThat(sns.publish(topic, List.of(message)))
            .hasOnlyElementsOfType(Publisher.Result.Accepted.class);
      }
    }
    var facts = new ArrayList<String>();
    for (Document received : inbox.get()) {
      Document attributes = received.child("MessageAttributes");
      for (String name : attributes.fields().keySet()) {
        facts.add("attribute " + id + " " + name + " " + attributes.child(name).text("Type"));
      }
    }
    return facts;
  }
}
