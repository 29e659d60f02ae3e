package io.hpmon.poll;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Resource;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.Fake;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks reads that go back in time: a listing alternates between old and new data, with Describe
 * working or failing, or the clock steps back.
 */
class LaggingListingTest extends Harness {
  /**
   * Polls with the new listing, then with the old and the new alternately, and returns all alerts.
   */
  private List<String> pollAlternatingListings(List<Resource> old, boolean describeFails) {
    var said = new ArrayList<>(poll());
    if (describeFails) {
      account.fail("Describe.*", Cause.FAILED);
    }
    for (int index = 0; index < 4; index++) {
      account.lagging = index % 2 == 0 ? old : null;
      said.addAll(poll());
    }
    account.heal();
    said.addAll(poll());
    return said;
  }

  private List<Resource> firstPoll() {
    poll();
    return account.listing();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anExtensionIsNotUndone(boolean describeFails) {
    var plan = account.plan("llm", "-9d", "110m");
    List<Resource> old = firstPoll();
    plan.first().end = FakeTime.at("30d");
    assertThat(pollAlternatingListings(old, describeFails))
        .containsExactly("reservation.extended notice", "reservation.expiring resolved");
    assertThat(transitions()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeletionOrAPlansFailureIsReportedOnce(boolean describeFails) {
    var unpaid = account.plan("unpaid", "9d", "30d").all("Pending");
    var partly = account.plan("partly", "-9d", "30d", "40d", "50d");
    var marked = account.quota("marked");
    List<Fake> leaving =
        List.of(
            account.plan("llm", "-9d", "30d").shared(),
            account.cluster("prod"),
            account.policy("research"),
            account.quota("vision"));
    List<Resource> old = firstPoll();
    unpaid.all("Failed");
    partly.blocks.get(1).is("Failed");
    marked.set("Deleted", null);
    leaving.forEach(account::remove);
    assertThat(pollAlternatingListings(old, describeFails))
        .containsExactlyInAnyOrder(
            "plan.failed notice",
            "reservation.failed notice",
            "plan.removed notice",
            "cluster.deleted notice",
            "scheduler-config.deleted notice",
            "compute-quota.deleted notice",
            "compute-quota.deleted notice");
  }

  @ParameterizedTest
  @CsvSource({"false,false", "false,true", "true,false", "true,true"})
  void anOldListingNeitherReopensNorEndsAFailure(boolean recovers, boolean describeFails) {
    List<Fake> all =
        List.of(account.policy("research"), account.quota("vision"), account.cluster("prod"));
    Consumer<Boolean> failing =
        failed ->
            all.forEach(
                resource ->
                    resource.status =
                        resource instanceof FakeCluster
                            ? (failed ? "Failed" : "InService")
                            : failed ? "UpdateFailed" : "Updated");
    failing.accept(recovers);
    List<Resource> old = firstPoll();
    failing.accept(!recovers);
    assertThat(pollAlternatingListings(old, describeFails))
        .hasSize(3)
        .allMatch(alert -> alert.endsWith(recovers ? "resolved" : "firing"));
  }

  @ParameterizedTest
  @CsvSource({"59m,0,0", "59m,1,1", "1h,0,1"})
  void aListingAloneReopensAFailureWithANewVersionOrAfterAnHour(
      String after, int versions, int alerts) {
    var quota = account.quota("vision").set("UpdateFailed", "no");
    poll();
    quota.set("Updated", null);
    poll();
    quota.set("UpdateFailed", "again").version += versions;
    account.fail("Describe.*", Cause.FAILED);
    assertThat(pollAfter(after)).hasSize(alerts);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aQuotaChangesOnceWhateverOnlyDescribeShows(boolean describeFails) {
    var quota = account.quota("vision");
    quota.onlyDescribed.put("Extra", 1);
    List<Resource> old = firstPoll();
    assertThat(pollAlternatingListings(List.of(), describeFails)).isEmpty();
    quota.update("Weight", 20);
    account.lagging = List.of();
    assertThat(poll()).isEmpty();
    account.lagging = null;
    assertThat(pollAlternatingListings(old, describeFails))
        .containsExactly("compute-quota.changed notice");
    assertThat(store.history(HOME, Instant.EPOCH, time.now()).alerts().get(0).finding().summary())
        .doesNotContain("Extra");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOldCountDoesNotEndIdleness(boolean describeFails) {
    var plan = account.plan("llm", "-1d", "30d");
    List<Resource> old = firstPoll();
    plan.inUse = 0;
    poll();
    time.sleep(Duration.ofHours(2));
    assertThat(pollAlternatingListings(old, describeFails)).containsExactly("plan.idle firing");
  }

  @Test
  void aPlanThatIsUnsharedBeforeItsListingShowsItIsNoBlindness() {
    var plan = account.plan("llm", "-9d", "30d").shared();
    poll();
    plan.describeFails = Cause.DENIED;
    assertThat(poll()).isEmpty();
    plan.listed = false;
    assertThat(poll()).containsExactly("plan.removed notice");
    plan.listed = true;
    poll();
    assertThat(pollAfter("1h")).isEmpty();
  }

  @Test
  void aBlockKeepsItsKeyWhenOnlyDescribeGivesItsArn() {
    var plan = account.plan("llm", "-9d", "20h");
    String arn = plan.first().arn;
    plan.first().arn = null;
    account.lagging = account.listing();
    plan.first().arn = arn;
    poll();
    account.fail("Describe.*", Cause.FAILED);
    assertThat(poll()).isEmpty();
    assertThat(store.load(HOME).openConditions().get(0).finding().subject()).isEqualTo(plan.arn);
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 7200})
  void aClockThatStepsBackRepeatsAndEndsNothing(int seconds) {
    account.plan("llm", "-9d", "30m");
    account.quota("vision").set("Updating", null);
    pollAt("0");
    assertThat(pollAt("30m")).hasSize(3);
    assertThat(pollAt(FakeTime.at("30m").minusSeconds(seconds))).isEmpty();
    assertThat(pollAt("31m")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"stuck", "short", "expired"})
  void theTimeOfAScopeWhoseHeadIsLostDoesNotStepBackEither(String what) {
    switch (what) {
      case "stuck" -> account.quota("vision").set("Updating", null);
      case "short" ->
          account.cluster("prod").group("workers", 8, account.plan("llm", "0", "30d")).having(1);
      default -> account.plan("llm", "-9d", "30m");
    }
    pollAt("0");
    assertThat(pollAt("30m")).isNotEmpty();
    plant("scopes", HOME.id(), Map.of("format", 2L));
    assertThat(pollAt("-1h")).containsExactly("monitor.unreadable notice");
    assertThat(pollAt("31m")).isEmpty();
  }

  @Test
  void aListingAloneIsEnoughToReportAFailedPlanOrBlock() {
    var partly = account.plan("partly", "-9d", "30d", "40d", "50d");
    var unpaid = account.plan("unpaid", "9d", "30d");
    poll();
    account.fail("Describe.*", Cause.FAILED);
    partly.blocks.get(1).is("Failed");
    unpaid.all("Failed");
    assertThat(poll()).containsExactly("reservation.failed notice", "plan.failed notice");
  }

  @Test
  void aFailureThatAListingTakesBackIsNotToldAgain() {
    var partly = account.plan("partly", "-9d", "30d", "40d", "50d");
    var unpaid = account.plan("unpaid", "9d", "30d");
    poll();
    for (int told : List.of(2, 0)) {
      partly.blocks.get(1).is("Failed");
      unpaid.all("Failed");
      assertThat(poll()).hasSize(told);
      partly.blocks.get(1).is("Scheduled");
      unpaid.all("Scheduled");
      poll();
    }
  }

  @Test
  void aClockThatWasDaysAheadDoesNotStopTimeUntilThen() {
    pollAt("9d");
    account.quota("vision").set("Updating", null);
    pollAt("0");
    assertThat(pollAt("30m")).containsExactly("compute-quota.stuck firing");
  }
}
