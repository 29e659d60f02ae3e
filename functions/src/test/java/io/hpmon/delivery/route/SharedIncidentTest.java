package io.hpmon.delivery.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Scope;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.table.Table;
import io.hpmon.poll.table.TableStore;
import io.hpmon.support.Json;
import io.hpmon.testing.Fake;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Conditions with one cause share one of PagerDuty's incidents. */
class SharedIncidentTest extends Harness {
  private final FakeCluster prod = account.cluster("prod");
  private final FakeGoverned vision = account.quota("vision").on(prod);
  private final FakeGoverned policy = account.policy("research").on(prod);

  @BeforeEach
  void onePager() {
    triage = true;
    routes = new FakeRoutes(time, FakeRoutes.route("oncall", "pagerduty"));
  }

  /** Polls once more, and returns the actions that this poll sent to PagerDuty. */
  private List<String> actions() {
    int before = routes.accepted.size();
    poll();
    return routes.actions("oncall").stream().skip(before).toList();
  }

  private long incidents() {
    return routes.of("oncall").stream()
        .map(json -> Json.parse(json).text("dedup_key"))
        .distinct()
        .count();
  }

  private void bothFail() {
    vision.set("UpdateFailed", "no");
    policy.set("UpdateFailed", "no");
    assertThat(actions()).containsExactly("trigger", "trigger");
  }

  private void acknowledgeOnly(Fake resource) {
    acknowledge(null, finding -> finding.subject().equals(resource.arn));
  }

  @Test
  void theIncidentClosesWhenTheLastConditionOfItsClusterEnds() {
    bothFail();
    assertThat(incidents()).isEqualTo(1);
    account.quota("speech").on(account.cluster("lab")).set("UpdateFailed", "no");
    vision.set("Updated", null);
    assertThat(actions()).containsExactly("trigger");
    policy.set("Updated", null);
    assertThat(actions()).containsExactly("resolve");
    assertThat(incidents()).isEqualTo(2);
  }

  @Test
  void theIncidentIsAcknowledgedWhenAllItsConditionsAreAndANewFailureReopensIt() {
    bothFail();
    acknowledgeOnly(vision);
    assertThat(actions()).isEmpty();
    acknowledgeOnly(policy);
    assertThat(actions()).containsExactly("acknowledge");
    var speech = account.quota("speech").on(prod).set("UpdateFailed", "no");
    assertThat(actions()).containsExactly("resolve", "trigger");
    speech.set("Updated", null);
    assertThat(actions()).containsExactly("acknowledge");
  }

  @ParameterizedTest
  @CsvSource({
    "118,120,trigger",
    "119,119,resolve trigger trigger",
    "120,120,resolve trigger trigger"
  })
  void aReopeningIsNeitherSplitOverPollsNorSentBeyondTheRateLimit(
      int alertsAhead, int callsInFirstPoll, String nextPoll) {
    bothFail();
    acknowledgeOnly(vision);
    acknowledgeOnly(policy);
    assertThat(actions()).containsExactly("acknowledge");
    routes.answer(503, null);
    IntStream.range(0, alertsAhead)
        .forEach(team -> account.quota("team-" + team).set("UpdateFailed", "no"));
    poll();
    account.quota("speech").on(prod).set("UpdateFailed", "no");
    poll();
    account.quota("last").set("UpdateFailed", "no");
    routes.answer(202, null);
    assertThat(actions()).hasSize(callsInFirstPoll);
    assertThat(store.routeStore().statuses())
        .singleElement()
        .satisfies(status -> assertThat(status.failingSince()).isNull());
    assertThat(actions()).containsExactly(nextPoll.split(" "));
  }

  @Test
  void anUnansweredCallIsRetriedBeforeTheNextCallOfItsIncident() {
    vision.set("UpdateFailed", "no");
    poll();
    acknowledgeOnly(vision);
    policy.set("UpdateFailed", "no");
    routes.verdict =
        (route, json) ->
            json.contains("\"acknowledge\"") ? new Http.Reply(0, "timeout", null) : FakeRoutes.OK;
    assertThat(actions()).isEmpty();
    routes.verdict = (route, json) -> FakeRoutes.OK;
    assertThat(actions()).containsExactly("acknowledge", "resolve", "trigger");
  }

  @Test
  void aConditionWhoseStateWasLostDoesNotKeepTheIncidentOpen() {
    bothFail();
    vision.set("Updated", null);
    plant("state#" + HOME.id(), vision.arn, Map.of("format", 2L));
    poll();
    policy.set("Updated", null);
    assertThat(actions()).containsExactly("resolve");
  }

  @Test
  void theBlindRegionsOfAnAccountShareOneIncident() {
    for (Scope scope :
        List.of(
            new Scope("999988887777", "us-east-1"),
            new Scope("999988887777", "eu-west-1"),
            new Scope("555566667777", "eu-west-1"))) {
      var denied = new FakeAccount(scope);
      denied.fail(".*", ReadException.Cause.DENIED);
      monitor(store, any -> denied).work(scope, "run", deadline()).requireSuccess();
    }
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger", "trigger", "trigger");
    assertThat(incidents()).isEqualTo(2);
  }

  @Test
  void aRefusedAlertHoldsUpNoOtherPageButItsIncidentStaysOpen() {
    routes.verdict =
        (route, json) ->
            json.contains("Cluster policy research failed")
                ? new Http.Reply(400, "no", null)
                : FakeRoutes.OK;
    policy.set("UpdateFailed", "no");
    vision.set("UpdateFailed", "no");
    assertThat(actions()).containsExactly("trigger");
    vision.set("Updated", null);
    assertThat(actions()).isEmpty();
    routes.verdict = (route, json) -> FakeRoutes.OK;
    assertThat(actions()).containsExactly("trigger");
  }

  @Test
  void anAcknowledgementWaitsForAnEarlierAlertWhoseCallCouldNotBePrepared() {
    routes.answer(503, null);
    vision.set("UpdateFailed", "no");
    poll();
    policy.set("UpdateFailed", "no");
    poll();
    acknowledgeOnly(vision);
    routes.answer(202, null);
    // The delivery reads the scope's state for the second alert, and that read fails.
    var failed = new AtomicBoolean();
    Table failing =
        Intercepted.of(
            Table.class,
            table,
            (method, arguments, real) -> {
              if (!routes.accepted.isEmpty()
                  && method.equals("get")
                  && arguments[0].equals("scopes")
                  && !failed.getAndSet(true)) {
                throw new IllegalStateException("throttled");
              }
              return real.proceed();
            });
    lead(monitor(new TableStore(failing, Duration.ofDays(400)), scope -> account));
    assertThat(failed).isTrue();
    assertThat(actions()).containsExactly("trigger");
    assertThat(routes.actions("oncall")).doesNotContain("acknowledge");
  }
}
