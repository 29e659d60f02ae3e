package io.hpmon.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cost.PeriodCosts;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.model.Alert;
import io.hpmon.rules.Digest;
import io.hpmon.support.Tasks;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A message is true when it is sent, also one that has waited. */
class LateAlertsTest extends Harness {
  private String lastMail() {
    return sns.on(Topic.MAIL).get(sns.on(Topic.MAIL).size() - 1).body();
  }

  @ParameterizedTest
  @CsvSource({
    "1m,in 4h (Mon 1 Mar 13:00 UTC),false",
    "5m,in 3h 55m (Mon 1 Mar 13:00 UTC),false",
    "3h,in 1h (Mon 1 Mar 13:00 UTC),true",
    "9h,at Mon 1 Mar 13:00 UTC,true"
  })
  void aCountdownThatWaitedHasTheTimeThatIsLeftWhenItIsSent(
      String wait, String left, boolean late) {
    routes = new FakeRoutes(time, FakeRoutes.route("team", "slack"));
    account.plan("llm", "-9d", "5h");
    sns.verdict = (topic, message) -> new Publisher.Result.Unsure("down");
    routes.answer(503, null);
    lead(monitor(store, scope -> account));
    sns.heal();
    routes.answer(200, null);
    time.set(FakeTime.at(wait));
    new Courier(
            store,
            store,
            Destinations.of(sns, routing(), ZoneOffset.UTC, time),
            Tasks.SERIAL,
            routes.relay(store, routing()))
        .deliverAll(List.of(), "run", deadline());
    for (String message : List.of(lastMail(), routes.of("team").get(0))) {
      assertThat(message).contains("are reclaimed " + left);
      assertThat(message.contains("late. It describes the state at Mon 1 Mar 09:00 UTC"))
          .isEqualTo(late);
    }
    assertThat(sns.on(Topic.EVENT).get(0).body())
        .contains("are reclaimed in 4h")
        .doesNotContain("late. It describes");
  }

  @ParameterizedTest
  @CsvSource({
    "true,'the team had the quota vision (Created), with the same settings'",
    "false,At Mon 1 Mar 09:02 UTC the team had no other quota"
  })
  void aDeletedQuotaThatIsCreatedAgainIsNotCalledLost(boolean inTheSamePoll, String words) {
    triage = true;
    var cluster = account.cluster("prod");
    var quota = account.quota("vision").on(cluster);
    poll();
    account.remove(quota);
    if (!inTheSamePoll) {
      poll();
    }
    account.quota("vision").on(cluster).arn += "-2";
    over(7, "1m");
    assertThat(lastMail()).contains(words).doesNotContain("no longer");
  }

  @Test
  void aPlanThatIsFullAgainIsNotCalledDrained() {
    triage = true;
    var plan = account.plan("llm", "-9d", "4d");
    plan.inUse = 0;
    poll();
    pollAt("25h");
    plan.inUse = 16;
    poll();
    assertThat(lastMail())
        .contains("held back until now because nothing was using the instances")
        .doesNotContain("is drained", "No work is affected");
  }

  @Test
  void aDigestDoesNotSayThatNothingIsIdleWhereUseIsUnknown() {
    account.plan("llm", "-9d", "90d").inUse = null;
    poll();
    Alert digest =
        Digest.of(
            HOME,
            List.of(store.load(HOME)),
            List.of(),
            PeriodCosts.NONE,
            time.now(),
            time.now(),
            ZoneOffset.UTC);
    assertThat(digest.finding().summary())
        .contains("Plan llm: its current use is unknown")
        .doesNotContain("No running reservation has idle");
  }
}
