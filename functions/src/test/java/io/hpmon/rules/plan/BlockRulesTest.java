package io.hpmon.rules.plan;

import static io.hpmon.model.AlertType.MONITOR_UNKNOWN_STATUS;
import static io.hpmon.model.AlertType.RESERVATION_FAILED;
import static io.hpmon.testing.FakeTime.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.Harness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockRulesTest extends Harness {
  private static final String STARTING = "reservation.starting notice ";

  @Test
  void aBlockIsAnnouncedAtEachStageAndWhenItStarts() {
    var plan = account.plan("llm", "2d", "30d").forJobs();
    assertThat(poll()).isEmpty();
    assertThat(pollAt("24h")).containsExactly(STARTING + "24h");
    assertThat(poll()).isEmpty();
    assertThat(poll()).isEmpty();
    assertThat(pollAt("47h")).containsExactly(STARTING + "1h");
    plan.all("Active");
    assertThat(pollAt("48h")).containsExactly("reservation.started notice");
    plan.all("Scheduled");
    poll();
    plan.all("Active");
    assertThat(poll()).isEmpty();
  }

  @Test
  void onlyTheLatestDueStageIsSentAndNoneAfterTheStart() {
    account.plan("soon", "30m", "30d").forJobs();
    account.plan("now", "1m", "30d").forJobs();
    account.plan("early", "30m", "30d").forJobs().all("Active");
    account.plan("void", "30m", "30d").forJobs().all("Expired");
    assertThat(poll()).containsExactly(STARTING + "1h");
  }

  @Test
  void aMovedStartIsAnnouncedAgainAndAnUnpaidBlockIsToo() {
    var plan = account.plan("llm", "30m", "30d").forJobs().all("Pending");
    assertThat(poll()).containsExactly(STARTING + "1h");
    plan.first().start = at("5h");
    assertThat(poll()).containsExactly(STARTING + "24h");
  }

  @Test
  void changingTheStagesDoesNotSendOneThatIsEarlierThanTheLastSent() {
    account.plan("llm", "30m", "30d").forJobs();
    poll();
    environment.put("START_WARNINGS", "2h");
    assertThat(poll()).isEmpty();
  }

  @Test
  void aBlockThatIsFirstSeenActiveOrExpiredGetsNoStartOrEndNotice() {
    poll();
    account.plan("running", "-1d", "30d", "-9d", "-2d");
    assertThat(poll()).containsExactly("plan.purchased notice");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Pending", "Scheduled"})
  void aBlockThatDoesNotStartIsLate(String status) {
    var plan = account.plan("llm", "0", "30d").all(status);
    assertThat(pollAt("29m")).isEmpty();
    assertThat(pollAt("30m")).containsExactly("reservation.late firing");
    account.fail("List.*", Cause.FAILED);
    assertThat(poll()).isEmpty();
    account.heal();
    plan.first().is("Provisioning");
    assertThat(poll()).containsExactly("monitor.unknown-status notice");
    assertThat(found(MONITOR_UNKNOWN_STATUS).subject()).isEqualTo(plan.first().arn);
    plan.all("Active");
    assertThat(poll()).containsExactly("reservation.started notice", "reservation.late resolved");
  }

  @Test
  void aBlockIsNotCalledLateFromAStoredStatus() {
    account.plan("llm", "0", "30d").all("Scheduled");
    poll();
    account.fail("List.*", Cause.FAILED);
    assertThat(pollAt("1h")).isEmpty();
  }

  @Test
  void aFailedBlockIsReportedUnlessItsPlanIs() {
    var plan = account.plan("llm", "-1d", "30d", "40d", "50d");
    var doomed = account.plan("doomed", "2h", "30d").forJobs();
    poll();
    plan.blocks.get(1).is("Failed");
    doomed.all("Failed");
    assertThat(poll()).containsExactly("reservation.failed notice", "plan.failed notice");
    assertThat(poll()).isEmpty();
  }

  @Test
  void theBlocksOfAFailedPlanNeitherStartNorAreLateNorExpire() {
    account.plan("llm", "2h", "2d").status = "Failed";
    assertThat(poll()).containsExactly("plan.failed notice");
    assertThat(pollAt("1d")).isEmpty();
    assertThat(pollAt("3d")).isEmpty();
  }

  @Test
  void theFirstPollReportsOnlyFailedBlocksThatEndInTheFuture() {
    var plan = account.plan("llm", "-1d", "30d");
    plan.add("-9d", "-5d").is("Failed");
    plan.add("1d", "2d").is("Failed").end = null;
    plan.add("-9d", "-4d").is("Archived");
    var ahead = plan.add("40d", "50d").is("Failed");
    assertThat(poll()).containsExactly("reservation.failed notice");
    assertThat(found(RESERVATION_FAILED).subject()).isEqualTo(ahead.arn);
    assertThat(poll()).isEmpty();
  }

  @Test
  void aBlockWithoutTimesHasNoCountdownButCanExpire() {
    var plan = account.plan("llm", "-1d", "1h");
    plan.first().start = null;
    plan.first().end = null;
    assertThat(poll()).isEmpty();
    plan.all("Expired");
    assertThat(poll()).containsExactly("reservation.expired notice");
  }
}
