package io.hpmon.delivery.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.lambda.Settings;
import io.hpmon.model.Alert;
import io.hpmon.model.health.StackStatus;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Poll;
import io.hpmon.poll.fleet.EmptyScopeSchedule;
import io.hpmon.support.Tasks;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run under sam local, whose settings may lack destinations that the deployed stack has. */
class LocalRunTest extends Harness {
  @BeforeEach
  void aBacklogForTheRouteAndTheChat() {
    chat = true;
    routes = new FakeRoutes(time, FakeRoutes.route("oncall", "pagerduty"));
    routes.answer(503, null);
    sns.verdict =
        (topic, message) ->
            topic == Topic.CHAT
                ? new Publisher.Result.Unsure("down")
                : new Publisher.Result.Accepted();
    account.policy("research").set("CreateFailed", "no");
    for (int poll = 0; poll < 3; poll++) {
      lead(monitor(store, scope -> account));
      time.sleep(Duration.ofMinutes(11));
    }
    assertThat(open()).contains("Alerts are not reaching the route oncall");
    sns.heal();
    routes.answer(200, null);
  }

  /** Has the parts that {@code Wiring} gives a local run. */
  private List<Alert> pollLocally(FakeRoutes own) {
    RouteRelay relay = own == null ? null : own.localRelay(store);
    StackStatus stack = StackStatus.NONE.withLocal(true);
    var setup =
        new Poll.Setup(
            new Settings(Map.of()).thresholds(),
            new Routing(true, true),
            () -> relay == null ? stack : relay.describe(stack),
            false,
            false,
            EmptyScopeSchedule.NONE,
            null);
    Destinations destinations =
        Destinations.of(sns, new Routing(false, own != null), ZoneOffset.UTC, time)
            .droppingNothing();
    Monitor.Run run =
        lead(
            new Monitor(
                new Poll(store, scope -> account, setup, time, Tasks.SERIAL),
                new Courier(store, store, destinations, Tasks.SERIAL, relay)));
    run.requireSuccess();
    return run.poll().alerts();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "mine", "oncall"})
  void itDropsNothingAndWhatItRaisesWaitsForTheDeployedPoll(String ownRoute) {
    account.quota("vision").set("CreateFailed", "no");
    List<Alert> alerts =
        pollLocally(
            ownRoute.isEmpty()
                ? null
                : new FakeRoutes(
                    time, FakeRoutes.route(ownRoute, "slack", "'match':{'team':['nobody']}")));
    assertThat(alerts).extracting(alert -> alert.finding().name()).containsExactly("vision");
    assertThat(sns.on(Topic.CHAT)).isEmpty();
    assertThat(store.routeStore().status("oncall").orElseThrow().entry().target().service())
        .isEqualTo("pagerduty");
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger", "trigger");
    assertThat(sns.on(Topic.CHAT).toString()).contains("research failed", "vision failed");
  }
}
