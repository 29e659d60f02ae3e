package io.hpmon.review;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.Difference;
import io.hpmon.model.Transition;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettlementTest extends Harness {
  private static final String REMINDER = "scheduler-config.failed reminder";

  @Test
  void aCriticalConditionIsRepeatedFromItsLastMessage() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    pollAt("0");
    assertThat(pollAt("719m")).isEmpty();
    policy.modifiedBy = "someone-else";
    assertThat(pollAt("12h")).containsExactly(REMINDER);
    assertThat(raised.get(0).finding().details()).containsEntry("modifiedBy", "someone-else");
    policy.reason = "still no";
    pollAt("20h");
    assertThat(pollAt("24h")).isEmpty();
    account.fail("List.*", Cause.FAILED);
    assertThat(pollAt("32h")).containsExactly(REMINDER);
    assertThat(raised.get(0).finding().summary()).contains("still no");
    assertThat(store.load(HOME).openConditions().get(0).since()).isEqualTo(FakeTime.START);
  }

  @Test
  void countdownsWarningsAndOrphansAreNotRepeated() {
    environment.put("REMIND_EVERY", "1m");
    var cluster = account.cluster("prod");
    cluster.group("workers", 8, null).status = "Degraded";
    account.plan("llm", "-9d", "50m");
    poll();
    assertThat(pollAfter("5m")).isEmpty();
    account.policy("research").on(cluster).set("DeleteFailed", "no");
    poll();
    account.remove(cluster);
    assertThat(poll()).doesNotContain(REMINDER);
    pollAfter("30d");
    assertThat(poll()).isEmpty();
  }

  @Test
  void aSilencedConditionReachesProgramsAtOnceAndPeopleWhenTheSilenceEnds() {
    silence("scheduler-config.*", null, null, "1h");
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    assertThat(sns.on(Topic.EVENT).get(0).body()).contains("\"silenced\":true");
    assertThat(pollAt("59m")).isEmpty();
    assertThat(sns.on(Topic.MAIL)).isEmpty();
    assertThat(pollAt("1h")).containsExactly(REMINDER);
    assertThat(poll()).isEmpty();
    policy.status = "Updated";
    poll();
    assertThat(sns.on(Topic.MAIL)).hasSize(2);
  }

  @Test
  void aConditionSilencedAfterItFiredIsAnnouncedAgainWhateverItsSeverity() {
    account.cluster("prod").group("workers", 8, null).status = "Degraded";
    poll();
    silence(null, "prod", null, "1h");
    assertThat(poll()).isEmpty();
    assertThat(pollAfter("1h")).containsExactly("cluster.degraded reminder");
  }

  @Test
  void aCountdownIsAnnouncedWithTheTimeThatIsLeftThen() {
    silence(null, "llm", null, "10h");
    account.plan("llm", "-9d", "24h");
    poll();
    assertThat(pollAt("10h")).containsExactly("reservation.expiring reminder 24h");
    assertThat(raised.get(0).finding().title()).contains("in 13h");
  }

  @ParameterizedTest
  @CsvSource({"true,2", "false,0"})
  void peopleHearOfAnEndOnlyIfTheyHeardOfTheBeginning(boolean heard, int mails) {
    var policy = account.policy("research").set("UpdateFailed", "no");
    if (heard) {
      poll();
    }
    silence(null, null, "us-west-2", "1h");
    policy.reason = "still no";
    poll();
    policy.status = "Updated";
    assertThat(pollAfter("2h")).containsExactly("scheduler-config.failed resolved");
    assertThat(sns.on(Topic.MAIL)).hasSize(mails);
  }

  @Test
  void aSilenceCoversANoticeButNotTheEndOfWhatWasTold() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    silence(null, policy.arn, null, "1h");
    account.remove(policy);
    poll();
    assertThat(raised)
        .extracting(Alert::state, Alert::silenced)
        .containsExactly(tuple(Alert.State.NOTICE, true), tuple(Alert.State.RESOLVED, false));
  }

  @ParameterizedTest
  @CsvSource({
    "reservation.expiring,,,true",
    "reservation.*,llm,111122223333,true",
    "reservation.exp,,,false",
    "plan.*,,,false",
    ",other,,false",
    ",arn:aws:sagemaker:us-west-2:111122223333:training-plan/llm,,true",
    ",,111122223333/us-west-2,true",
    ",llm,us-east-1,false"
  })
  void aSilenceMustMatchInEveryPart(String type, String resource, String scope, boolean silenced) {
    silence(type, resource, scope, "1h");
    account.plan("llm", "-9d", "20h");
    poll();
    assertThat(raised).extracting(Alert::silenced).containsExactly(silenced);
  }

  @Test
  void changesOfStatusSettingsOrTimesAreTransitionsButChangesOfCountsAreNot() {
    var plan = account.plan("llm", "-1d", "30d");
    var group = account.cluster("prod").group("workers", 16, plan);
    var quota = account.quota("vision");
    poll();
    assertThat(transitions())
        .extracting(transition -> transition.from() + " " + transition.to())
        .containsExactly("null Created", "null Active", "null InService");
    plan.inUse = 15;
    plan.unhealthy = 1;
    group.having(15);
    poll();
    assertThat(transitions()).hasSize(3);
    plan.first().end = FakeTime.at("29d");
    account.remove(quota);
    poll();
    assertThat(transitions().subList(3, 5))
        .extracting(
            transition ->
                transition.to()
                    + " "
                    + transition.changes().stream().map(Difference::inWords).toList())
        .containsExactly(
            "(gone) [Version: 1 -> (none), Weight: 10 -> (none)]",
            "Active [Block[llm-1].EndTime: 2027-03-31T09:00:00Z -> 2027-03-30T09:00:00Z]");
    account.resources.add(quota);
    poll();
    assertThat(transitions().get(5).from()).isEqualTo(Transition.GONE);
    assertThat(transitions().get(5).changes()).hasSize(2);
  }

  @Test
  void whatIsGoneIsForgottenAfterAWeek() {
    var quota = account.quota("vision");
    poll();
    account.remove(quota);
    poll();
    pollAfter("7d");
    assertThat(store.load(HOME).resources()).containsOnlyKeys(quota.arn);
    poll();
    assertThat(store.load(HOME).resources()).isEmpty();
  }

  @Test
  void whatIsGoneIsRememberedOnlyForWhatRefersToIt() {
    var prod = account.cluster("prod");
    var lab = account.cluster("lab");
    var used = account.plan("used", "-9d", "-1d");
    var unused = account.plan("unused", "-9d", "-1d");
    account.quota("vision").on(prod);
    account.quota("old").on(lab).set("Deleted", null);
    account.cluster("live").group("workers", 0, used);
    poll();
    Stream.of(prod, lab, used, unused).forEach(account::remove);
    poll();
    pollAfter("8d");
    assertThat(store.load(HOME).resources())
        .containsKeys(prod.arn, used.arn)
        .doesNotContainKeys(lab.arn, unused.arn);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aCrashBetweenTheChangesOfOneResourceLosesAndRepeatsNothing(int stored) {
    var cluster = account.cluster("prod");
    poll();
    for (int index = 0; index < 64; index++) {
      cluster.group("broken-" + index, 8, null).status = "Failed";
      cluster.group("odd-" + index, 8, null).status = "Odd";
    }
    cluster.checkpointing("Enable", 20);
    var commits = new AtomicInteger();
    MonitorStore failing =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              if (method.equals("commit") && commits.incrementAndGet() > stored) {
                throw new IllegalStateException("crash");
              }
              return real.proceed();
            });
    assertThat(lead(monitor(failing, scope -> account)).failure()).hasMessage("crash");
    assertThat(poll()).hasSize(129 - 32 * stored);
    assertThat(store.history(HOME, Instant.EPOCH, time.now()).alerts())
        .extracting(Alert::key)
        .hasSize(129)
        .doesNotHaveDuplicates();
    assertThat(transitions()).hasSize(2);
  }
}
