package io.hpmon.rules.plan;

import static io.hpmon.model.AlertType.RESERVATION_EXPIRING;
import static io.hpmon.model.AlertType.RESERVATION_EXTENDED;
import static io.hpmon.model.AlertType.RESERVATION_HANDOVER;
import static io.hpmon.testing.FakeTime.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.Severity;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeBlock;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CountdownTest extends Harness {
  private static final String FIRING = "reservation.expiring firing ";
  private static final String RESOLVED = "reservation.expiring resolved";
  private static final String EXPIRED = "reservation.expired notice";
  private static final String EXTENDED = "reservation.extended notice";

  @ParameterizedTest
  @CsvSource({
    "7d,WARNING",
    "3d,WARNING",
    "24h,WARNING",
    "4h,WARNING",
    "1h,CRITICAL",
    "15m,CRITICAL",
    "now,CRITICAL"
  })
  void eachStageFiresOnTheSecondAndOnce(String stage, Severity severity) {
    account.plan("llm", "-1d", "20d");
    Instant due =
        at("20d")
            .minusSeconds(3600)
            .minus(stage.equals("now") ? Duration.ZERO : FakeTime.span(stage));
    pollAt(due.minusSeconds(1));
    assertThat(pollAt(due)).containsExactly(FIRING + stage);
    assertThat(found(RESERVATION_EXPIRING).severity()).isEqualTo(severity);
    assertThat(poll()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "training-job,,,,30",
    "endpoint studio-apps,,,,30",
    "training-job hyperpod-cluster,,,,60",
    "something-new,,,,60",
    ",,,,60",
    "training-job,UltraServer,,,60",
    "training-job,,ml.u-p6e-gb200x72,,60",
    "training-job,,,1,60",
    "training-job,,,0,30"
  })
  void theReclaimTimeDependsOnTargetsAndUltraServers(
      String targets, String capacityType, String ultraType, Integer ultraCount, int minutes) {
    var plan = account.plan("llm", "-9d", "20h");
    plan.targets = targets == null ? List.of() : List.of(targets.split(" "));
    plan.first().capacityType = capacityType;
    plan.first().ultraServerType = ultraType;
    plan.first().ultraServerCount = ultraCount;
    poll();
    assertThat(details(RESERVATION_EXPIRING))
        .containsEntry("reclaimTime", at("20h").minusSeconds(60L * minutes).toString());
  }

  @Test
  void anUnusedPlanIsOnlyAWarningWhileThatIsKnown() {
    account.plan("llm", "-9d", "100m").inUse = 0;
    poll();
    assertThat(found(RESERVATION_EXPIRING).severity()).isEqualTo(Severity.WARNING);
    account.fail(".*", Cause.FAILED);
    assertThat(pollAt("30m")).containsExactly(FIRING + "15m");
    assertThat(found(RESERVATION_EXPIRING).severity()).isEqualTo(Severity.CRITICAL);
  }

  @Test
  void aStageBeforeTheStartIsSkipped() {
    account.plan("llm", "-1h", "24h");
    assertThat(poll()).containsExactly(FIRING + "24h");
    account.plan("short", "0", "20h");
    assertThat(poll()).containsExactly("plan.purchased notice");
  }

  @Test
  void expiryByTheClockIsNotRepeatedByTheStatus() {
    var plan = account.plan("llm", "-9d", "30m");
    poll();
    assertThat(pollAt("30m")).containsExactly(EXPIRED, RESOLVED);
    assertThat(details(RESERVATION_EXPIRING)).containsEntry("outcome", "expired");
    assertThat(found(RESERVATION_EXPIRING).severity()).isEqualTo(Severity.CRITICAL);
    plan.all("Expired");
    assertThat(poll()).isEmpty();
    account.remove(plan);
    assertThat(poll()).isEmpty();
  }

  @Test
  void anEarlyExpiredStatusEndsTheCountdown() {
    var plan = account.plan("llm", "-9d", "20h");
    poll();
    plan.all("Expired");
    assertThat(poll()).containsExactly(EXPIRED, RESOLVED);
    assertThat(pollAt("21h")).isEmpty();
  }

  @Test
  void aPlanThatVanishesAsItEndsHasExpired() {
    var plan = account.plan("llm", "-9d", "20h");
    poll();
    account.remove(plan);
    assertThat(pollAt("20h")).containsExactly(EXPIRED, RESOLVED);
    assertThat(details(RESERVATION_EXPIRING)).containsEntry("outcome", "expired");
  }

  @Test
  void theCountdownRunsToItsEndFromStoredTimes() {
    account.plan("llm", "-9d", "6h");
    poll();
    account.fail(".*", Cause.FAILED);
    assertThat(pollAt("1h")).containsExactly(FIRING + "4h");
    assertThat(pollAt("6h")).containsExactlyInAnyOrder("monitor.blind firing", EXPIRED, RESOLVED);
  }

  @Test
  void aLongerBlockRestartsTheCountdown() {
    var plan = account.plan("llm", "-9d", "20h");
    poll();
    plan.first().end = at("44h");
    assertThat(poll()).containsExactly(EXTENDED, RESOLVED, FIRING + "3d");
    assertThat(raised.get(0).finding().details())
        .containsEntry("previousEndTime", at("20h").toString());
    assertThat(raised.get(1).finding().details()).containsEntry("outcome", "extended");
    assertThat(poll()).isEmpty();
    assertThat(pollAt("19h")).containsExactly(FIRING + "24h");
  }

  @Test
  void anEarlierEndFiresAfreshAndResolvesNothing() {
    var plan = account.plan("llm", "-9d", "20h");
    poll();
    plan.first().end = at("18h");
    assertThat(poll()).containsExactly(FIRING + "24h");
  }

  @Test
  void theCountdownNeverReturnsToAnEarlierStage() {
    account.plan("llm", "-9d", "4h");
    assertThat(poll()).containsExactly(FIRING + "4h");
    assertThat(pollAt("-2h")).isEmpty();
    environment.put("EXPIRY_WARNINGS", "240M");
    assertThat(pollAt("2m")).isEmpty();
    environment.put("EXPIRY_WARNINGS", "15m");
    assertThat(poll()).isEmpty();
  }

  @Test
  void anAppendedBlockTakesOverTheCountdownWithoutAHandoverNotice() {
    var plan = account.plan("llm", "-9d", "40h");
    poll();
    var extension = plan.add("40h", "20d").is("Pending");
    assertThat(pollAt("17h")).containsExactly(FIRING + "24h");
    extension.is("Scheduled");
    assertThat(poll()).containsExactly(EXTENDED, RESOLVED);
    assertThat(found(RESERVATION_EXTENDED).subject()).isEqualTo(extension.arn);
    assertThat(details(RESERVATION_EXPIRING)).containsEntry("outcome", "extended");
    assertThat(pollAt("39h")).isEmpty();
    plan.first().is("Expired");
    extension.is("Active");
    assertThat(pollAt("40h")).isEmpty();
    assertThat(pollAt("13d")).containsExactly(FIRING + "7d");
    assertThat(found(RESERVATION_EXPIRING).subject()).isEqualTo(extension.arn);
  }

  @Test
  void adjacentBlocksThatWereBoughtTogetherGetAHandoverNotice() {
    var plan = account.plan("llm", "-9d", "3d", "3d", "30d");
    assertThat(pollAt(at("47h").minusSeconds(1))).isEmpty();
    assertThat(pollAt("47h")).containsExactly("reservation.handover notice");
    assertThat(found(RESERVATION_HANDOVER).subject()).isEqualTo(plan.first().arn);
    plan.blocks.get(1).is("Active");
    assertThat(pollAt("3d")).isEmpty();
  }

  @Test
  void aHandoverInThePastGetsNoNotice() {
    account.plan("llm", "-9d", "-1d", "-1d", "30d");
    assertThat(poll()).isEmpty();
  }

  @Test
  void blocksPaidForTogetherAreNoExtension() {
    var plan = account.plan("llm", "2d", "5d", "5d", "30d").forJobs().all("Pending");
    poll();
    plan.all("Scheduled");
    assertThat(poll()).isEmpty();
    plan.first().is("Active");
    assertThat(pollAt("100h")).contains("reservation.handover notice");
  }

  @ParameterizedTest
  @ValueSource(strings = {"zone", "type", "fewer", "gap", "pending", "failed"})
  void aBlockThatDiffersExtendsNothing(String difference) {
    var next = account.plan("llm", "-9d", "20h", "20h", "30d").forJobs().blocks.get(1);
    switch (difference) {
      case "zone" -> next.zone = "us-west-2b";
      case "type" -> next.type = "ml.p5e.48xlarge";
      case "fewer" -> next.count = 15;
      case "gap" -> next.start = next.start.plusSeconds(60);
      default -> next.is(difference.equals("pending") ? "Pending" : "Failed");
    }
    assertThat(poll()).contains(FIRING + "24h");
  }

  @Test
  void aFollowingBlockContinuesOnlyAsManyInstancesAsItHas() {
    var plan = account.plan("llm", "-9d", "20h", "-8d", "20h", "20h", "30d");
    assertThat(poll()).contains(FIRING + "24h");
    plan.blocks.get(2).count = 32;
    assertThat(poll()).contains(RESOLVED);
  }

  @Test
  void aFailedExtensionBringsTheOldEndBack() {
    var plan = account.plan("llm", "-9d", "20h");
    poll();
    var extension = plan.add("20h", "44h");
    assertThat(poll()).containsExactly(EXTENDED, RESOLVED, FIRING + "3d");
    extension.is("Failed");
    assertThat(poll()).containsExactly("reservation.failed notice", RESOLVED, FIRING + "24h");
    assertThat(raised.get(1).finding().details()).containsEntry("outcome", "gone");
  }

  @Test
  void onlyTheLastBlockCanBeExtendedAndOnlyAnEarlierOneResumes() {
    var plan = account.plan("llm", "-9d", "3h", "5d", "30d");
    poll();
    assertThat(details(RESERVATION_EXPIRING))
        .containsEntry("resumesAt", at("5d").toString())
        .doesNotContainKey("extendBy");
    plan.blocks.get(1).is("Active");
    pollAt("29d");
    assertThat(raised.get(raised.size() - 1).finding().details())
        .containsEntry("extendBy", at("719h").toString())
        .doesNotContainKey("resumesAt");
  }

  @Test
  void blocksWithoutArnsHaveThePlanAsSubjectAndAKeyEach() {
    var plan = account.plan("llm", "-9d", "20h", "-9d", "20h");
    plan.blocks.forEach(block -> block.arn = null);
    assertThat(poll()).containsExactly(FIRING + "24h", FIRING + "24h");
    assertThat(raised).extracting(alert -> alert.finding().subject()).containsOnly(plan.arn);
    assertThat(raised).extracting(Alert::key).doesNotHaveDuplicates();
    assertThat(poll()).isEmpty();
  }

  @Test
  void anUnsharedPlanCountsDownToItsEndWhileNodesRunOnIt() {
    var plan = account.plan("llm", "-9d", "2d").shared();
    var group = account.cluster("prod").group("workers", 16, plan);
    poll();
    account.remove(plan);
    assertThat(poll()).containsExactly("plan.removed notice");
    assertThat(pollAt("46h")).containsExactly(FIRING + "1h");
    assertThat(found(RESERVATION_EXPIRING).severity()).isEqualTo(Severity.CRITICAL);
    group.having(0).target = 0;
    assertThat(pollAt("2850m")).containsExactly(FIRING + "now");
    assertThat(pollAt("2d")).containsExactly(EXPIRED, RESOLVED);
    assertThat(details(RESERVATION_EXPIRING)).containsEntry("outcome", "expired");
    assertThat(poll()).isEmpty();
  }

  @Test
  void anUnsharedPlansCountdownEndsWithItsLastNode() {
    var plan = account.plan("llm", "-9d", "2d").shared();
    var group = account.cluster("prod").group("workers", 16, plan);
    poll();
    account.remove(plan);
    poll();
    group.having(0).target = 0;
    assertThat(poll()).containsExactly(RESOLVED);
    assertThat(pollAt("3d")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPlanWithoutBlockTimesUsesItsOwnTimes(boolean hasBlock) {
    var plan = account.plan("llm");
    if (hasBlock) {
      FakeBlock block = plan.add("-9d", "20h");
      block.start = null;
      block.end = null;
    }
    plan.start = at("-9d");
    plan.end = at("20h");
    plan.count = 16;
    assertThat(poll()).containsExactly(FIRING + "24h");
    assertThat(details(RESERVATION_EXPIRING))
        .containsEntry("reclaimTime", at("19h").toString())
        .containsEntry("instanceCount", 16);
    assertThat(poll()).isEmpty();
    plan.end = at("30d");
    assertThat(poll()).containsExactly(EXTENDED, RESOLVED);
    assertThat(pollAt("30d")).containsExactly(EXPIRED);
  }

  @Test
  void theLastBlockMovesWithThePlansEndAndBack() {
    var plan = account.plan("llm", "-9d", "20h");
    plan.end = at("20h");
    poll();
    plan.end = at("30d");
    assertThat(poll()).containsExactly(EXTENDED, RESOLVED);
    assertThat(poll()).isEmpty();
    plan.end = at("40d");
    assertThat(poll()).containsExactly(EXTENDED);
    plan.end = at("20h");
    assertThat(poll()).containsExactly(FIRING + "24h");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Pending", "Failed"})
  void theLastBlockDoesNotMoveForAnExtensionThatIsKnownToBeUnpaid(String status) {
    var plan = account.plan("llm", "-9d", "20h");
    plan.end = at("20h");
    poll();
    plan.end = at("30d");
    plan.add("20h", "30d").is(status);
    assertThat(poll()).doesNotContain(EXTENDED, RESOLVED);
    assertThat(pollAt("18h")).containsExactly(FIRING + "1h");
  }

  @ParameterizedTest
  @CsvSource({
    "5,15m,119,true",
    "5,15m,120,false",
    "1,15m,1,false",
    "5,1h,1,false",
    "5,now,1,false",
    "1,2m,35,true"
  })
  void aStageIsSentEarlyIfTheNextPollWouldMissAFifthOfItsLeadTime(
      int pollMinutes, String stage, int secondsEarly, boolean sent) {
    environment.putAll(
        Map.of(
            "POLL_MINUTES",
            String.valueOf(pollMinutes),
            "EXPIRY_WARNINGS",
            stage.equals("now") ? "" : stage));
    account.plan("llm", "-9d", "5h");
    Instant due = at("4h").minus(FakeTime.span(stage.equals("now") ? "0" : stage));
    assertThat(pollAt(due.minusSeconds(secondsEarly))).hasSize(sent ? 1 : 0);
    assertThat(pollAt(due)).hasSize(sent ? 0 : 1);
  }

  @Test
  void aBlockThatLosesItsTimesOrItsEntryIsGone() {
    var plan = account.plan("llm", "-9d", "20h", "-8d", "21h", "-7d", "22h");
    poll();
    plan.blocks.remove(0);
    plan.blocks.get(0).end = null;
    plan.blocks.get(1).is("Expired").end = null;
    poll();
    assertThat(raised)
        .filteredOn(alert -> alert.state() == Alert.State.RESOLVED)
        .extracting(alert -> alert.finding().details().get("outcome"))
        .containsExactly("gone", "gone", "expired");
  }
}
