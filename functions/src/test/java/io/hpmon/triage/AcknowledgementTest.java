package io.hpmon.triage;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Harness;
import java.util.List;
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

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anAcknowledgedConditionIsQuietUntilItEndsAndThePagerIsTold(boolean triaged) {
    triage = triaged;
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    acknowledge(null);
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
  void withTriageOffAConditionThatWasNeverToldEndsInTheDigest() {
    triage = false;
    silence("*", null, null, "5m");
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    acknowledge(null);
    pollAfter("10m");
    policy.set("Updated", null);
    poll();
    assertThat(handled()).containsExactly("scheduler-config.failed resolved digest NEVER_TOLD");
  }

  @Test
  void anAcknowledgedCountdownIsQuietUntilItBecomesCritical() {
    account.plan("llm", "-9d", "6d");
    poll();
    acknowledge(null);
    pollAt("5d");
    assertThat(handled()).containsExactly("reservation.expiring firing digest ACKNOWLEDGED");
    assertThat(routes.accepted).isEmpty();
    pollAt("142h");
    assertThat(handled()).containsExactly("reservation.expiring firing page");
    assertThat(store.load(HOME).openConditions().get(0).telling().acknowledgement()).isNull();
  }

  @Test
  void aConditionThatImprovesAndThenWorsensPagesAgain() {
    var plan = account.plan("llm", "-9d", "2h");
    poll();
    acknowledge(null);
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
                + " 111122223333/us-west-2 --stack monitor --reason 'Working on it'");
  }

  @Test
  void aWorseningEndsTheAcknowledgement() {
    var workers = account.cluster("prod").group("workers", 40, null).having(39);
    over(2, "30m");
    acknowledge(null);
    workers.having(37);
    assertThat(over(3, "30m")).isEmpty();
    workers.having(36);
    over(2, "30m");
    assertThat(handled()).containsExactly("cluster.degraded firing tell");
  }

  @Test
  void losingTheLastInstancePagesAgain() {
    var workers = account.cluster("prod").group("workers", 8, null);
    poll();
    workers.having(3);
    over(2, "10m");
    acknowledge(null);
    workers.having(0);
    over(2, "10m");
    assertThat(routes.actions("oncall"))
        .containsExactly("trigger", "acknowledge", "resolve", "trigger");
  }

  @Test
  void aTimedAcknowledgementExpiresAndTheConditionIsAnnouncedAgain() {
    account.policy("research").set("UpdateFailed", "no");
    poll();
    acknowledge("4h");
    assertThat(pollAfter("239m")).isEmpty();
    poll();
    assertThat(handled()).containsExactly("scheduler-config.failed reminder page");
    assertThat(raised.get(0).finding().summary())
        .contains("acknowledgement by ana (on it) has ended");
    assertThat(routes.actions("oncall"))
        .containsExactly("trigger", "acknowledge", "resolve", "trigger");
    assertThat(poll()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anExpiredAcknowledgementPagesAReminderEvenIfASilenceHidTheFiring(boolean triaged) {
    triage = triaged;
    silence("*", null, null, "1h");
    account.policy("research").set("UpdateFailed", "no");
    poll();
    acknowledge("4h");
    pollAfter("2h");
    assertThat(routes.actions("oncall")).isEmpty();
    pollAfter("2h");
    assertThat(handled()).containsExactly("scheduler-config.failed reminder page");
    assertThat(routes.actions("oncall")).containsExactly("trigger");
  }

  @Test
  void anAcknowledgementThatExpiresUnderASilenceIsAnnouncedAfterTheSilence() {
    account.cluster("prod").group("workers", 8, null).having(7);
    over(2, "30m");
    acknowledge("1h");
    silence("*", null, null, "3h");
    over(2, "1h");
    assertThat(mailed()).hasSize(1);
    pollAfter("1h");
    assertThat(handled()).containsExactly("cluster.degraded reminder tell");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFailedExtensionEndsOnlyTheAcknowledgementsOfItsOwnPlan(boolean shownAsABlock) {
    var plan = account.plan("llm", "-9d", "6d");
    account.plan("other", "-9d", "6d");
    if (shownAsABlock) {
      plan.add("6d", "20d").is("Pending");
    } else {
      plan.extend(14, "1", "Pending");
    }
    poll();
    acknowledge(null);
    pollAt("4d");
    if (shownAsABlock) {
      plan.blocks.get(1).is("Failed");
    } else {
      plan.extend(14, "1", "Failed");
    }
    pollAfter("5m");
    assertThat(handled())
        .containsExactly(
            (shownAsABlock ? "reservation.failed" : "plan.extension-failed") + " notice page",
            "reservation.expiring reminder tell");
    pollAt("5d");
    assertThat(handled())
        .containsExactly(
            "reservation.expiring firing tell", "reservation.expiring firing digest ACKNOWLEDGED");
  }
}
