package io.hpmon.rules.capacity;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cost.Charge;
import io.hpmon.model.AlertType;
import io.hpmon.model.Resource;
import io.hpmon.model.Severity;
import io.hpmon.model.health.LookupStatus;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CapacityRulesTest extends Harness {
  private Charge charge() {
    return store
        .ledger(List.of(store.load(HOME)), time.now(), pages -> {})
        .plans()
        .get(0)
        .over(FakeTime.START, time.now());
  }

  @Test
  void aReservationThatCannotBeReadCountsDownFromStoredTimesWithoutABlindAlert() {
    account.reservation("smcr-1", "-90d", "2h");
    account.reservation("open-ended", "-90d", null);
    assertThat(pollAt("0")).containsExactly("capacity.expiring firing 4h");
    account.fail(".*CapacityReservation.*", Cause.DENIED);
    assertThat(over(59, "1m")).isEmpty();
    assertThat(poll()).containsExactly("capacity.expiring firing 1h");
    assertThat(found(AlertType.CAPACITY_EXPIRING).severity()).isEqualTo(Severity.CRITICAL);
    assertThat(over(60, "1m"))
        .containsExactly(
            "capacity.expiring firing 15m",
            "capacity.expired notice",
            "capacity.expiring resolved");
    assertThat(store.lookups())
        .extracting(LookupStatus::operation)
        .containsExactly("ListCapacityReservations");
  }

  @Test
  void reservationsAreReadEveryFifteenMinutesAndNothingIsWrittenInBetween() {
    account.reservation("smcr-1", "-90d", null);
    pollAt("0");
    long revision = store.head(HOME).revision();
    over(90, "1m");
    assertThat(account.lookups)
        .filteredOn(AwsOperation.ListCapacityReservations::equals)
        .hasSize(1 + 6);
    assertThat(store.head(HOME).revision()).isEqualTo(revision);
    assertThat(List.of(charge().used(), charge().estimated())).containsExactly(8 * 90 * 60L, 0L);
  }

  @Test
  void aLaterEndEndsTheCountdownOnceWhateverAnOldListingSays() {
    var reservation = account.reservation("smcr-1", "-90d", "2d");
    poll();
    List<Resource> old = account.listing();
    reservation.end = FakeTime.at("90d");
    assertThat(pollAfter("15m")).containsExactly("capacity.expiring resolved");
    assertThat(details(AlertType.CAPACITY_EXPIRING)).containsEntry("outcome", "extended");
    account.lagging = old;
    assertThat(over(3, "15m")).isEmpty();
  }

  @Test
  void anIdleReservationIsTriagedLikeAnIdlePlan() {
    triage = true;
    var reservation = account.reservation("smcr-1", "-90d", null);
    for (String handling : List.of("tell", "digest OLD_NEWS")) {
      reservation.inUse = 1;
      over(9, "15m");
      assertThat(handled()).containsExactly("capacity.idle firing " + handling);

      assertThat(over(12, "15m")).isEmpty();
      reservation.inUse = 8;
      assertThat(pollAfter("15m")).containsExactly("capacity.idle resolved");
    }
  }

  @Test
  void usageThatCannotBeLookedUpIsUnknownAndEndsNothing() {
    account.reservation("smcr-1", "-90d", null).inUse = 0;
    pollAt("0");
    assertThat(pollAt("2h")).containsExactly("capacity.idle firing");
    account.fail("GetCapacityReservationUsage", Cause.FAILED);
    assertThat(pollAt("3h")).isEmpty();
    assertThat(pollAt("4h")).isEmpty();
    assertThat(charge().unknown()).isEqualTo(8 * 3600);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOpenEndedReservationCountsTheHoursOfEachOfItsSizesUntilItEnds(boolean vanishes) {
    var reservation = account.reservation("smcr-1", "-90d", null);
    pollAt("0");
    reservation.count = 10;
    pollAt("1h");
    reservation.status = "Expired";
    account.resources.removeIf(resource -> vanishes);
    assertThat(pollAt("2h")).containsExactly("capacity.expired notice");
    assertThat(over(2, "9d")).isEmpty();
    assertThat(List.of(charge().reserved(), charge().idle()))
        .containsExactly(18 * 3600L, 2 * 3600L);
  }

  @Test
  void aReservationThatHadEndedWhenFirstSeenRaisesNoAlert() {
    poll();
    account.reservation("smcr-1", "-90d", "-1d");
    assertThat(over(2, "15m")).isEmpty();
  }

  @Test
  void idlenessEndsAsRecoveredOnlyIfMoreIsInUse() {
    var busier = account.reservation("smcr-1", "-90d", null);
    var smaller = account.reservation("smcr-2", "-90d", null);
    busier.inUse = 1;
    smaller.inUse = 1;
    over(9, "15m");
    busier.inUse = 8;
    smaller.count = 1;
    pollAfter("15m");

    assertThat(raised)
        .extracting(alert -> alert.finding().name() + " " + alert.outcome())
        .containsExactlyInAnyOrder("smcr-1 RECOVERED", "smcr-2 SUPERSEDED");
  }

  @Test
  void theResolutionSaysThatTheReservationNoLongerHasAnEnd() {
    var reservation = account.reservation("smcr-1", "-90d", "2d");
    poll();
    reservation.end = null;
    pollAfter("15m");

    assertThat(found(AlertType.CAPACITY_EXPIRING).title()).endsWith("no longer has an end");
  }

  @Test
  void anUnlistedReservationHasEndedOnlyIfDescribeDoesNotFindIt() {
    var reservation = account.reservation("smcr-1", "-90d", null);
    poll();
    reservation.listed = false;
    reservation.describeFails = Cause.DENIED;
    assertThat(pollAfter("15m")).isEmpty();
    reservation.describeFails = Cause.NOT_FOUND;
    assertThat(pollAfter("15m")).containsExactly("capacity.expired notice");
  }

  @Test
  void aListingAloneIsEnoughToReportAnExpiry() {
    var reservation = account.reservation("smcr-1", "-90d", null);
    poll();
    reservation.describeFails = Cause.FAILED;
    reservation.status = "Expired";
    assertThat(pollAfter("15m")).containsExactly("capacity.expired notice");
  }

  @Test
  void idlenessOutlastsAListingThatFails() {
    account.reservation("smcr-1", "-90d", null).inUse = 0;
    assertThat(over(9, "15m")).containsExactly("capacity.idle firing");
    account.fail("ListCapacityReservations", Cause.FAILED);
    assertThat(over(2, "15m")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anExtensionJustBeforeAStageCancelsItEvenIfTheListingLags(boolean listingFails) {
    var reservation = account.reservation("smcr-1", "-90d", "3h");
    poll();
    pollAt("119m");
    account.lagging = account.listing();
    if (listingFails) {
      account.fail("ListCapacityReservations", Cause.FAILED);
    }
    reservation.end = FakeTime.at("30d");
    assertThat(poll()).containsExactly("capacity.expiring resolved");
    assertThat(over(90, "1m")).isEmpty();
  }

  @Test
  void anExtensionInTheLastMinuteIsNoExpiry() {
    var reservation = account.reservation("smcr-1", "-90d", "3h");
    poll();
    pollAt("179m");
    reservation.end = FakeTime.at("30d");
    assertThat(poll()).containsExactly("capacity.expiring resolved");
  }

  @ParameterizedTest
  @CsvSource({"1m,150", "15m,14"})
  void underThrottlingEveryReservationGetsItsTurn(String step, int polls) {
    IntStream.range(0, 30)
        .forEach(index -> account.reservation("smcr-" + index, "-90d", null).inUse = 0);
    account.hooks.add(
        operation -> {
          if (operation.startsWith("Get")) {
            time.sleep(Duration.ofMillis(125));
          }
        });
    assertThat(over(polls, step)).hasSize(30).containsOnly("capacity.idle firing");
  }

  @Test
  void aListingThatFailsForTwoHoursIsReportedOnceAndResolved() {
    poll();
    account.fail("ListCapacityReservations", Cause.THROTTLED);
    assertThat(over(120, "1m")).isEmpty();
    assertThat(over(300, "1m")).containsExactly("monitor.incomplete firing");
    assertThat(store.load(HOME).openConditions().get(0).finding().details())
        .containsEntry("operations", List.of("ListCapacityReservations"))
        .containsKey("failureReason");
    account.heal();
    assertThat(over(5, "1m")).containsExactly("monitor.incomplete resolved");
  }

  @ParameterizedTest
  @CsvSource({
    "ListCapacityReservations,DENIED",
    "ListCapacityReservations,UNSUPPORTED",
    ".*,FAILED"
  })
  void noListingIsIncompleteThatIsDeniedOrUnknownOrPartOfBlindness(String operations, Cause cause) {
    account.reservation("smcr-1", "-90d", null);
    poll();
    account.fail(operations, cause);
    assertThat(over(20, "15m")).noneMatch(alert -> alert.startsWith("monitor.incomplete"));
  }

  @Test
  void aFailedReservationHasAnUnknownStatusCountsNoMoreHoursAndDoesNotExpire() {
    var reservation = account.reservation("smcr-1", "-90d", "2d");
    pollAt("0");
    reservation.status = "Failed";
    assertThat(pollAt("1h")).containsExactly("monitor.unknown-status notice");
    assertThat(over(3, "1d")).containsExactly("capacity.expiring resolved");
    assertThat(charge().reserved()).isEqualTo(8 * 3600);
  }

  @Test
  void theAdviceForAnIdleReservationStartsWithItsAssociations() {
    account.reservation("smcr-1", "-90d", null).inUse = 0;
    poll();
    pollAfter("2h");
    assertThat(found(AlertType.CAPACITY_IDLE).nextSteps().get(0))
        .contains("describe-resource-associations");
  }

  @Test
  void aCountdownIsNotAnnouncedFromAnOldReadWhenItsSilenceEnds() {
    var reservation = account.reservation("smcr-1", "-90d", "50m");
    silence(null, null, null, "3m");
    over(2, "1m");
    reservation.end = FakeTime.at("30d");
    assertThat(poll()).containsExactly("capacity.expiring resolved");
  }

  @Test
  void anotherAccountsReservationThatVanishesEarlyHasNotExpired() {
    var shared = account.reservation("smcr-1", "-9d", "20d");
    shared.arn = shared.arn.replace(HOME.account(), "999988887777");
    poll();
    account.remove(shared);
    assertThat(over(3, "15m")).isEmpty();
  }
}
