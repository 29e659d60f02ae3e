package io.hpmon.rules.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.digest.DigestRow;
import io.hpmon.rules.digest.DigestSections;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whether a plan that is about to end has been drained, and how to say that its end is planned. */
class PlannedEndTest extends Harness {
  private static final AlertType EXPIRING = AlertType.RESERVATION_EXPIRING;

  @BeforeEach
  void inAStack() {
    triage = true;
    stackOptions = List.of("--stack", "monitor");
    environment.put("IDLE_BELOW_PERCENT", "0");
  }

  @ParameterizedTest
  @CsvSource({"193h,24h,23h,false", "193h,24h,24h,true", "31h,26h,1h,true", "31h,6h,1h,false"})
  void aPlanInUseWithinADayIsNotDrainedUntilItsLastFourHours(
      String end, String stageAt, String lastUsed, boolean drained) {
    var plan = account.plan("pool", "-9d", end);
    var group = account.cluster("prod").group("a100", 16, plan);
    pollAt(FakeTime.at(stageAt).minus(FakeTime.span(lastUsed)));
    plan.inUse = 0;
    group.having(0).target = 0;
    poll();
    pollAt(FakeTime.at(stageAt));
    assertThat(words(EXPIRING).contains("No work is affected")).isEqualTo(drained);
    assertThat(words(EXPIRING).contains("Cluster prod, group a100 is on the plan"))
        .isEqualTo(!drained);
  }

  @Test
  void aRecentlyUsedPlansCountdownGivesItsPeakUseAndNeedsADecision() {
    var plan = account.plan("pool", "-9d", "9d");
    for (int inUse : List.of(16, 3, 9, 5, 0)) {
      plan.inUse = inUse;
      pollAfter("8h");
    }
    pollAt("47h");
    assertThat(words(EXPIRING))
        .contains("nothing in use at this moment, but had up to 9 instances");
    assertThat(
            new DigestSections(List.of(store.load(HOME)), time.now(), ZoneOffset.UTC).decisions())
        .extracting(DigestRow::text)
        .hasSize(1);
  }

  @Test
  void theFirstStageThatIsToldGivesASilenceToThePlansEnd() {
    var plan = account.plan("sweeps", "-9d", "5d", "7d", "12d");
    silence("*", null, null, "1h");
    poll();
    assertThat(words(EXPIRING)).doesNotContain("hpmon silence");
    pollAt("90m");
    assertThat(words(EXPIRING))
        .contains(
            "hpmon silence add --resource "
                + plan.arn
                + " --type reservation.expiring --for 287h --stack monitor --reason 'Planned end'");
    pollAt("3d");
    assertThat(words(EXPIRING)).doesNotContain("hpmon silence");

    silence("reservation.expiring", plan.arn, null, "287h");
    pollAt("287h");
    assertThat(handled())
        .filteredOn(alert -> alert.startsWith("reservation.expiring firing"))
        .containsExactly("reservation.expiring firing none");
  }

  @Test
  void anEndThatIsSilencedNeedsNoDecision() {
    var plan = account.plan("sweeps", "-9d", "5d");
    silence("reservation.expiring", plan.arn, null, "6d");
    poll();
    var digest = new DigestSections(List.of(store.load(HOME)), time.now(), ZoneOffset.UTC);
    assertThat(digest.decisions()).extracting(DigestRow::text).isEmpty();
    assertThat(digest.ahead())
        .extracting(DigestRow::text)
        .singleElement()
        .asString()
        .contains("plan sweeps are reclaimed");
  }

  @Test
  void aFullPlanCannotTakeTheWorkOfOneThatIsEmptyTonightOrOver() {
    var plan = account.plan("pool", "-9d", "26h");
    account.plan("full", "-9d", "90d");
    account.cluster("prod").group("workers", 16, plan);
    poll();
    plan.inUse = 0;
    pollAt("1h");
    assertThat(words(EXPIRING)).contains("No other plan can take this work");
    pollAt("26h");
    assertThat(words(AlertType.RESERVATION_EXPIRED)).doesNotContain("plan full");
  }
}
