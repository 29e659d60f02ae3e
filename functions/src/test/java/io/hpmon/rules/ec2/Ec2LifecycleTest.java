package io.hpmon.rules.ec2;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Reserved;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.model.health.LookupStatus;
import io.hpmon.model.read.AwsService;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An EC2 reservation from its purchase to its start, and the ways in which it can end early. */
class Ec2LifecycleTest extends Harness {
  @BeforeEach
  void turnOn() {
    environment.put("EC2_RESERVATIONS", "on");
  }

  @Test
  void eachStartWarningIsSentOnceAndOnlyTheFirstIsTold() {
    triage = true;
    account.ec2("cr-1", "2d", "20d");
    assertThat(poll()).isEmpty();
    assertThat(pollAt("24h")).containsExactly("capacity.starting notice 24h");
    assertThat(details(AlertType.CAPACITY_STARTING))
        .containsEntry("instanceCount", 8)
        .containsEntry("source", "ec2-capacity-block");
    assertThat(over(3, "20m")).isEmpty();
    pollAt("47h");
    assertThat(handled()).containsExactly("capacity.starting notice digest LATER_STAGE");
  }

  @Test
  void itIsReadAgainBeforeAStartWarningAndBeforeItIsCalledLate() {
    var block = account.ec2("cr-1", "2h", "20d");
    poll();
    pollAt("59m");
    block.start = FakeTime.at("90m");
    block.status = "active";
    assertThat(pollAt("60m")).isEmpty();

    var other = account.ec2("cr-2", "61m", "20d");
    pollAt("75m");
    pollAt("90m");
    other.status = "active";
    assertThat(pollAt("91m")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"active,recovered", "payment-failed,superseded", "cancelled,gone", "expired,expired"})
  void oneThatIsNotActiveAfterItsStartIsLateUntilItsStateSettles(String state, String outcome) {
    var block = account.ec2("cr-1", "10m", "20d");
    poll();
    assertThat(pollAt("39m")).isEmpty();
    assertThat(pollAt("40m")).containsExactly("capacity.late firing");
    block.status = "pending";
    assertThat(over(3, "5m")).isEmpty();
    block.status = state;
    assertThat(pollAfter("5m")).contains("capacity.late resolved");
    assertThat(details(AlertType.CAPACITY_LATE)).containsEntry("outcome", outcome);
  }

  @Test
  void anOldListingAloneDoesNotMakeItLate() {
    var block = account.ec2("cr-1", "10m", "20d");
    poll();
    account.lagging = account.listing();
    block.status = "active";
    block.describeFails = Cause.FAILED;
    assertThat(pollAt("40m")).isEmpty();
  }

  @Test
  void aDelayPagesBeforeTheStartAndDoesNotRepeatItsStartWarning() {
    var reservation = account.ec2("cr-1", "20h", "20d").ordinary();
    assertThat(poll()).containsExactly("capacity.starting notice 24h");
    reservation.status = "delayed";
    pollAfter("15m");
    assertThat(handled()).containsExactly("capacity.late firing page");
    reservation.status = "scheduled";
    assertThat(over(2, "15m")).containsExactly("capacity.late resolved");
  }

  @ParameterizedTest
  @CsvSource({
    "payment-failed,Its payment failed",
    "unsupported,EC2 lacks the capacity",
    "failed,EC2 could not fulfil the request"
  })
  void aFailureIsToldOnceWithItsCauseAndNothingFollowsIt(String state, String cause) {
    var block = account.ec2("cr-1", "2d", "3d");
    poll();
    block.status = state;
    assertThat(pollAfter("15m")).containsExactly("capacity.failed notice");
    assertThat(found(AlertType.CAPACITY_FAILED).summary()).startsWith(cause);
    assertThat(over(4, "20h")).isEmpty();
    account.remove(block);
    assertThat(over(2, "1h")).isEmpty();
  }

  @Test
  void aFailureThatIsFirstSeenIsNewsOnlyForABlockThatWasJustBought() {
    account.ec2("cr-old", "2d", "3d").status = "payment-failed";
    assertThat(poll()).isEmpty();
    var bought = account.ec2("cr-new", "2d", "3d");
    bought.status = "payment-failed";
    bought.created = FakeTime.at("5m");
    assertThat(pollAfter("15m")).containsExactly("capacity.failed notice");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cancelling", "cancelled"})
  void aCancellationEndsItsCountdown(String state) {
    var reservation = account.ec2("cr-1", "-9d", "2d").ordinary();
    poll();
    reservation.status = state;
    assertThat(pollAfter("15m"))
        .containsExactly("capacity.expired notice", "capacity.expiring resolved");
    assertThat(found(AlertType.CAPACITY_EXPIRED).title()).endsWith("was cancelled");
    reservation.status = "cancelled";
    assertThat(over(3, "1d")).isEmpty();
  }

  @Test
  void anotherAccountsReservationThatVanishesEarlyHasNotExpired() {
    var block = account.ec2("cr-1", "-9d", "2d").ownedBy("999988887777");
    poll();
    account.remove(block);
    assertThat(over(4, "20h")).containsExactly("capacity.expiring resolved");
  }

  @Test
  void oneThatWasActiveIsLateOnlyOnceItHasNotBeenForStuckAfter() {
    var reservation = account.ec2("cr-1", "-90d", null).ordinary();
    poll();
    reservation.status = "pending";
    assertThat(over(2, "15m")).isEmpty();
    assertThat(pollAfter("15m")).containsExactly("capacity.late firing");
  }

  @Test
  void oneWithoutInstancesEndsWithoutAWord() {
    account.ec2("cr-1", "-9d", "2h").ordinary().count = 0;
    assertThat(over(3, "1h")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void turningItOffAndOnBringsBackNoOldNews(int pollsOff) {
    account.ec2("cr-1", "2d", "3d").status = "payment-failed";
    account.ec2("cr-2", "-9d", "-1d").status = "expired";
    poll();
    environment.clear();
    over(pollsOff, "1m");
    turnOn();
    assertThat(over(3, "15m")).isEmpty();
  }

  @Test
  void anUnknownStateIsReportedOnceAndEndsNothing() {
    var block = account.ec2("cr-1", "-1h", "20d");
    block.status = "scheduled";
    assertThat(poll()).containsExactly("capacity.late firing");
    block.status = "warming";
    assertThat(over(3, "15m")).containsExactly("monitor.unknown-status notice");
  }

  @Test
  void turnedOffItIsNeverReadAndWhatWasOpenEnds() {
    account.ec2("cr-1", "-9d", "2d");
    poll();
    environment.clear();
    account.lookups.clear();
    assertThat(over(3, "20m")).containsExactly("capacity.expiring resolved");
    assertThat(store.history(HOME, Instant.EPOCH, time.now()).alerts())
        .last()
        .extracting(Alert::outcome)
        .isEqualTo(ConditionOutcome.UNWATCHED);
    assertThat(account.lookups).noneMatch(operation -> operation.service() == AwsService.EC2);
    assertThat(store.load(HOME).resources().values())
        .noneMatch(tracked -> tracked.resource() instanceof Reserved);
  }

  @Test
  void aDeniedListingIsNoBlindnessAndIsNotedForDoctor() {
    account.ec2("cr-1", "-9d", "2d");
    account.fail("DescribeCapacityReservations", Cause.DENIED);
    assertThat(over(6, "1h")).isEmpty();
    assertThat(store.lookups())
        .extracting(LookupStatus::operation)
        .containsExactly("DescribeCapacityReservations");
  }

  @Test
  void eachListingThatKeepsFailingIsReportedAfterItsOwnTwoHours() {
    account.fail("DescribeCapacityReservations", Cause.FAILED);
    assertThat(over(3, "1h")).containsExactly("monitor.incomplete firing");
    account.fail("ListCapacityReservations", Cause.FAILED);
    assertThat(over(2, "1h")).isEmpty();
    assertThat(pollAfter("1h")).containsExactly("monitor.incomplete firing");
    assertThat(details(AlertType.MONITOR_INCOMPLETE))
        .containsEntry(
            "operations", List.of("ListCapacityReservations", "DescribeCapacityReservations"));
    account.hooks.remove(0);
    assertThat(over(2, "1h")).isEmpty();
  }

  @Test
  void aListingThatWorksAgainHasRecoveredThoughTheOtherIsDenied() {
    account.fail("ListCapacityReservations", Cause.FAILED);
    account.fail("DescribeCapacityReservations", Cause.DENIED);
    over(3, "1h");
    account.hooks.remove(0);
    pollAfter("5m");
    assertThat(details(AlertType.MONITOR_INCOMPLETE)).containsEntry("outcome", "recovered");
  }

  @Test
  void aFailingListingThatIsTurnedOffIsNoLongerWatched() {
    account.fail("DescribeCapacityReservations", Cause.FAILED);
    over(3, "1h");
    environment.clear();
    poll();
    assertThat(details(AlertType.MONITOR_INCOMPLETE)).containsEntry("outcome", "unwatched");
  }

  @Test
  void idlenessThatEndsBecauseTheStartMovedIsNoRecovery() {
    var block = account.ec2("cr-1", "-1h", "20d");
    block.inUse = 0;
    assertThat(over(4, "1h")).containsExactly("capacity.idle firing");
    block.start = FakeTime.at("9d");
    block.status = "scheduled";
    pollAfter("15m");
    assertThat(details(AlertType.CAPACITY_IDLE)).containsEntry("outcome", "superseded");
  }
}
