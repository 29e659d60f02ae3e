package io.hpmon.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Text;
import io.hpmon.support.Json;
import io.hpmon.support.Time;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A fake SNS that keeps the messages it accepts. It fails the test if a call breaks SNS's limits on
 * batches, size or subjects.
 */
public final class FakeSns implements Publisher {
  public record Sent(Topic topic, Message message, Duration at) {}

  public final List<Sent> accepted = new ArrayList<>();
  public final List<Topic> calls = new ArrayList<>();
  public BiFunction<Topic, Message, Result> verdict = (topic, message) -> new Result.Accepted();
  private final Time time;

  public FakeSns(Time time) {
    this.time = time;
  }

  public void heal() {
    verdict = (topic, message) -> new Result.Accepted();
  }

  public List<Message> on(Topic topic) {
    return accepted.stream().filter(sent -> sent.topic() == topic).map(Sent::message).toList();
  }

  @Override
  public List<Result> publish(Topic topic, List<Message> messages) {
    calls.add(topic);
    assertThat(messages).hasSizeBetween(1, 10);
    assertThat(messages.stream().mapToInt(FakeSns::size).sum()).isLessThanOrEqualTo(256 * 1024);
    var results = new ArrayList<Result>();
    for (Message message : messages) {
      assertThat(message.subject() == null || message.subject().matches("[ -~]{1,99}"))
          .as(message.subject())
          .isTrue();
      Result result = verdict.apply(topic, message);
      if (result instanceof Result.Accepted) {
        accepted.add(new Sent(topic, message, time.elapsed()));
      }
      results.add(result);
    }
    return results;
  }

  private static int size(Message message) {
    var counted =
        new StringBuilder(message.body()).append("severityString").append(message.severity());
    message
        .attributes()
        .forEach(
            (name, values) ->
                counted.append(name).append("String.Array").append(Json.write(values)));
    return Text.bytes(counted.toString());
  }
}
