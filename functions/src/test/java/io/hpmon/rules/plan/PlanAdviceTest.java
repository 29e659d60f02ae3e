package io.hpmon.rules.plan;

import static io.hpmon.model.AlertType.RESERVATION_EXPIRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanAdviceTest extends Harness {
  private String words() {
    return raised.stream()
        .map(Alert::finding)
        .map(finding -> finding.title() + "\n" + finding.summary() + "\n" + finding.nextSteps())
        .collect(Collectors.joining("\n"));
  }

  @ParameterizedTest
  @CsvSource({
    "endpoint,Serving stops,checkpoint|job|instance group",
    "training-job,Training jobs,instance group|endpoint|node",
    "studio-apps,Studio apps,checkpoint|job|instance group",
    "something-new,the work,checkpoint|job|instance group"
  })
  void everyAlertOfAPlanUsesWordsThatFitItsTarget(String target, String fits, String misfits) {
    var plan = account.plan("p", "1h", "3d", "3d", "20d");
    plan.targets = List.of(target);
    plan.inUse = 1;
    var text = new StringBuilder();
    for (String moment : List.of("0", "1h", "4h", "71h", "19d", "28790m", "20d")) {
      pollAt(moment);
      plan.all("Active");
      text.append(words());
    }
    assertThat(text.toString())
        .contains(fits, "idle", "may be replaced", "being reclaimed now", "have expired")
        .doesNotContainPattern("(?i)" + misfits);
  }

  @ParameterizedTest
  @CsvSource({"0,0,true", "0,4,false", "1,0,false", ",0,false"})
  void onlyADrainedPlanSaysThatNothingIsAtStake(Integer inUse, int wanted, boolean drained) {
    var plan = account.plan("llm", "-9d", "20h");
    plan.inUse = inUse;
    account.cluster("prod").checkpointing("Enable", 20).group("workers", wanted, plan).having(0);
    poll();
    assertThat(words().contains("No work is affected")).isEqualTo(drained);
    assertThat(words().contains("write a checkpoint")).isEqualTo(!drained);
    assertThat(words()).doesNotContain("loses 0", "node memory");
  }

  @ParameterizedTest
  @CsvSource({"58d,false", "57d,true", "61m,true", "60m,false"})
  void anExtensionIsSuggestedOnlyInItsWindow(String end, boolean suggested) {
    environment.put("EXPIRY_WARNINGS", "60d");
    account.plan("llm", "-99d", end).offering(7, "1");
    pollAt("0");
    assertThat(raised).hasSize(1);
    assertThat(words().contains("extend-training-plan")).isEqualTo(suggested);
    assertThat(words().contains("spends 1.00 USD")).isEqualTo(suggested);
  }

  @Test
  void aBorrowerIsSentToTheOwnerAndNeverToldToShare() {
    account.plan("llm", "-9d", "2d").shared().inUse = 1;
    poll();
    assertThat(words())
        .contains("ask the plan's owner, account 999988887777, to extend")
        .doesNotContain("offerings");
    assertThat(pollAfter("2h")).containsExactly("plan.idle firing");
    assertThat(words()).contains("tell the plan's owner").doesNotContain("share");
  }

  @ParameterizedTest
  @CsvSource({"27h,true", "26h,false"})
  void nobodyIsToldToScaleUpOnAPlansLastDay(String end, boolean scale) {
    var plan = account.plan("llm", "-9d", end);
    plan.inUse = 1;
    account.cluster("prod").group("workers", 1, plan);
    pollAt("0");
    pollAt("2h");
    assertThat(found(AlertType.PLAN_IDLE).nextSteps().get(0).startsWith("Raise")).isEqualTo(scale);
  }

  @ParameterizedTest
  @CsvSource({
    "3d,90d,16,0,hyperpod-cluster,60",
    "4d,90d,16,0,hyperpod-cluster,1500",
    "97h,90d,16,0,hyperpod-cluster,",
    "1d,90d,12,0,hyperpod-cluster,0",
    "1d,90d,11,0,hyperpod-cluster,",
    "-1d,90d,16,4,hyperpod-cluster,0",
    "-1d,90d,16,5,hyperpod-cluster,",
    "-1d,90d,16,,hyperpod-cluster,",
    "1d,3d,16,0,hyperpod-cluster,",
    "3d,90d,16,0,endpoint,"
  })
  void aSuccessorHasTheTargetTheTimeAndTheRoom(
      String start, String end, int count, Integer inUse, String target, Integer gap) {
    account.plan("q1", "-60d", "3d").inUse = 12;
    var next = account.plan("q2", start, end);
    next.first().count = count;
    next.inUse = inUse;
    next.targets = List.of(target);
    pollAt("0");
    Finding expiring = found(RESERVATION_EXPIRING);
    assertThat(expiring.details().get("successors"))
        .isEqualTo(
            gap == null
                ? null
                : List.of(
                    Map.of(
                        "plan",
                        "q2",
                        "startTime",
                        FakeTime.at(start).toString(),
                        "instanceCount",
                        count,
                        "gapMinutes",
                        gap)));
    assertThat(expiring.nextSteps().get(0).contains("plan q2")).isEqualTo(gap != null);
    assertThat(expiring.summary().contains("q2")).isEqualTo(gap != null);
  }
}
