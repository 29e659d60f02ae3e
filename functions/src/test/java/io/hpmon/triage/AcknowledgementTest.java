package io.hpmon.triage;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.destination.Destinations;
import io.hpmon.poll.Acknowledger;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AcknowledgementTest extends Harness {
  @BeforeEach
  void onePager() {
    triage = true;
    routes = new FakeRoutes(time, FakeRoutes.route("oncall", "pagerduty"));
  }

  private void acknowledge() {
    Set<String> keys =
        store.load(HOME).openConditions().stream()
            .map(open -> open.finding().key())
            .collect(Collectors.toSet());
    assertThat(
            new Acknowledger(store, Destinations.forRouting(false).withRoutes(true), time)
                .acknowledge(HOME, keys, "ana", "on it"))
        .isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void peopleHearNoMoreUntilItEndsAndThePagerIsTold(boolean triaged) {
    triage = triaged;
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    acknowledge();
    poll();
    assertThat(routes.actions("oncall")).containsExactly("trigger", "acknowledge");
    pollAfter("13h");
    assertThat(handled()).containsExactly("scheduler-config.failed reminder digest ACKNOWLEDGED");
    policy.set("Updated", null);
    poll();
    policy.set("UpdateFailed", "again");
    poll();
    assertThat(mailed()).hasSize(3);
    assertThat(routes.actions("oncall")).endsWith("acknowledge", "resolve", "trigger");
  }

  @Test
  void withTriageOffWhatOnlyTheDigestKnewEndsThereToo() {
    triage = false;
    silence("*", null, null, "5m");
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    acknowledge();
    pollAfter("10m");
    policy.set("Updated", null);
    poll();
    assertThat(handled()).containsExactly("scheduler-config.failed resolved digest NEVER_TOLD");
  }

  @Test
  void aCountdownIsQuietUntilItTurnsCritical() {
    account.plan("llm", "-9d", "6d");
    poll();
    acknowledge();
    pollAt("5d");
    assertThat(handled()).containsExactly("reservation.expiring firing digest ACKNOWLEDGED");
    assertThat(routes.accepted).isEmpty();
    pollAt("142h");
    assertThat(handled()).containsExactly("reservation.expiring firing page");
    assertThat(store.load(HOME).openConditions().get(0).telling().acknowledgement()).isNull();
  }

  @Test
  void whatEasesAndThenWorsensWakesSomeoneAgain() {
    var plan = account.plan("llm", "-9d", "2h");
    poll();
    acknowledge();
    plan.inUse = 0;
    pollAt("45m");
    plan.inUse = 16;
    pollAt("1h");
    assertThat(routes.actions("oncall"))
        .containsExactly("trigger", "acknowledge", "acknowledge", "resolve", "trigger");
  }

  @Test
  void anAlertGivesTheCommandWithItsNameQuoted() {
    stackOptions = List.of("--stack", "monitor");
    account.policy("it's $(x)").set("UpdateFailed", "no");
    poll();
    assertThat(raised.get(0).finding().nextSteps())
        .last()
        .asString()
        .endsWith(
            "\n"
                + "hpmon ack 'it'\\''s $(x)' --type scheduler-config.failed --scope"
                + " 111122223333/us-west-2 --stack monitor --reason 'On it'");
  }
}
