package io.hpmon.review;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Quota;
import io.hpmon.model.Silence;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AudienceTest extends Harness {
  private final FakeCluster prod = account.cluster("prod");
  private final FakePlan plan = account.plan("llm", "-9d", "30d");
  private final FakeGoverned vision = account.quota("vision").on(prod);
  private final FakeGoverned policy = account.policy("research").on(prod);

  @BeforeEach
  void aSecondTeamOnOtherHardwareAndAThirdThatIsDisabled() {
    prod.group("workers", 16, plan);
    account.quota("speech").on(prod).quota =
        new Quota("speech", true, List.of(new Quota.Share("ml.trn2.48xlarge", 1, null)));
    account.quota("off").on(prod).promising(false, 1, null);
    account.quota("robotics").on(account.cluster("lab"));
    plan.unhealthy = 1;
    poll();
  }

  private void everythingFails() {
    prod.set("Failed", "no");
    policy.set("UpdateFailed", "no");
    vision.set("UpdateFailed", "no");
    nodeFails(prod, "i-1", "None");
    pollAfter("30m");
  }

  @ParameterizedTest
  @CsvSource({
    "CLUSTER_FAILED,speech vision",
    "SCHEDULER_CONFIG_FAILED,speech vision",
    "NODE_UNHEALTHY,speech vision",
    "COMPUTE_QUOTA_FAILED,vision",
    "PLAN_UNHEALTHY,vision"
  })
  void anAlertCarriesTheClustersAndTeamsThatItAffects(AlertType type, String teams) {
    everythingFails();
    assertThat(found(type).audience().clusters()).containsExactly("prod");
    assertThat(found(type).audience().teams()).containsExactly(teams.split(" ", -1));
    assertThat(found(type).summary()).doesNotContain("speech");
  }

  @ParameterizedTest
  @CsvSource({
    ",prod,,,5",
    ",lab,,,0",
    ",,vision,,2",
    ",,speech,,0",
    "i-1,,,,1",
    "i-2,,,,0",
    ",prod,,30m,5",
    ",prod,,40m,0"
  })
  void fromItsStartASilenceCoversAlertsThatAffectOnlyItsClusterOrTeam(
      String resource, String cluster, String team, String start, int silenced) {
    store.addSilence(
        new Silence(
            "s",
            null,
            resource,
            null,
            time.now(),
            FakeTime.at("1d"),
            "why",
            "who",
            cluster,
            team,
            start == null ? null : FakeTime.at(start)));
    time.set(FakeTime.at("30m"));
    nodeFails(prod, "i-1", "None");
    prod.set("Failed", "no");
    policy.set("UpdateFailed", "no");
    vision.set("UpdateFailed", "no");
    poll();
    assertThat(raised).hasSize(5).filteredOn(Alert::silenced).hasSize(silenced);
  }
}
