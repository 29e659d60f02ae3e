package io.hpmon.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hpmon.cli.source.Problem;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.Severity;
import io.hpmon.poll.Notices;
import io.hpmon.rules.TestAlert;
import io.hpmon.support.Deadline;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Samples;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TestAlertWaitTest extends Harness {
  private final List<String> said = new ArrayList<>();

  @BeforeEach
  void withARoute() {
    routes = new FakeRoutes(time, FakeRoutes.route("oncall", "pagerduty"));
    poll();
  }

  /** The stack polls once after each new line of progress, just after the next of {@code steps}. */
  private List<String> await(Severity severity, Runnable... steps) {
    Alert alert = TestAlert.of(HOME, severity, "ana", time.now());
    new Notices(store, routing(), Notices.NO_LOOKUPS, time).post(alert);
    return new TestAlertWait(
            store,
            routing(),
            alert,
            line -> {
              if (said.size() < steps.length) {
                steps[said.size()].run();
              }
              said.add(line);
              lead(monitor(store, scope -> account));
            })
        .until(Deadline.in(time, Duration.ofMinutes(20)));
  }

  @Test
  void itNamesWhatItWaitsForAndWhatAccepted() {
    assertThat(
            await(
                Severity.CRITICAL, () -> routes.answer(503, null), () -> routes.answer(200, null)))
        .containsExactly("AlertTopic", "EventTopic", "route oncall");
    assertThat(said)
        .containsExactly(
            "Waiting for EventTopic, AlertTopic and the routes...",
            "Waiting for route oncall (HTTP 503 no)...");
  }

  @Test
  void aRouteThatDoesNotTakeItIsNotNamed() {
    assertThat(await(Severity.INFO)).containsExactly("AlertTopic", "EventTopic");
  }

  @Test
  void anAlertThatIsDroppedWithItsRouteWasNotAccepted() {
    Runnable remove =
        () -> {
          routes.set();
          time.sleep(Duration.ofMinutes(5));
        };
    assertThatThrownBy(() -> await(Severity.CRITICAL, () -> routes.answer(503, null), remove))
        .isInstanceOf(Problem.class)
        .hasMessageContaining("no record that route oncall accepted it");
  }

  @Test
  void norWasOneThatIsDroppedForAChatTopicThatIsGone() {
    chat = true;
    assertThatThrownBy(() -> await(Severity.CRITICAL, () -> chat = false))
        .hasMessageContaining("no record that ChatTopic accepted it");
  }

  @Test
  void itStillWaitsBehindALongBacklog() {
    Samples.enqueue(
        store,
        false,
        IntStream.range(0, 1100)
            .mapToObj(index -> Samples.firing("q" + index, Severity.CRITICAL))
            .toList());
    sns.verdict =
        (topic, message) ->
            topic == Topic.MAIL
                ? new Publisher.Result.Unsure("down")
                : new Publisher.Result.Accepted();
    assertThatThrownBy(() -> await(Severity.CRITICAL))
        .hasMessageContaining(
            "still waits for AlertTopic; only EventTopic and route oncall accepted it");
  }
}
