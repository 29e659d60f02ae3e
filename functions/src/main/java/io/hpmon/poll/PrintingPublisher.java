package io.hpmon.poll;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Replaces SNS in a dry run. It prints only mail, since events and chat say the same. */
public record PrintingPublisher(Consumer<String> out) implements Publisher {
  @Override
  public List<Result> publish(Topic topic, List<Message> messages) {
    if (topic == Topic.MAIL) {
      messages.forEach(
          message -> out.accept("Subject: " + message.subject() + "\n\n" + message.body() + "\n"));
    }
    return Collections.nCopies(messages.size(), new Result.Accepted());
  }
}
