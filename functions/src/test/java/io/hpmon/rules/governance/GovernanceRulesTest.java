package io.hpmon.rules.governance;

import static io.hpmon.model.AlertType.COMPUTE_QUOTA_STUCK;
import static io.hpmon.model.AlertType.MONITOR_UNKNOWN_STATUS;
import static io.hpmon.model.AlertType.SCHEDULER_CONFIG_CHANGED;
import static io.hpmon.model.AlertType.SCHEDULER_CONFIG_FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.Severity;
import io.hpmon.model.Transition;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.Harness;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GovernanceRulesTest extends Harness {
  private static final String FAILED = "scheduler-config.failed firing";
  private static final String RECOVERED = "scheduler-config.failed resolved";

  @ParameterizedTest
  @CsvSource({
    "CreateFailed, delete-", "CreateRollbackFailed, delete-", "UpdateRollbackFailed, delete-",
    "UpdateFailed, retry the update", "DeleteFailed, Retry the delete",
        "DeleteRollbackFailed, Retry the delete"
  })
  void eachFailureFiresOnceWithItsRemedy(String status, String remedy) {
    account.policy("research").set(status, "no");
    account.quota("vision").set(status, "no");
    assertThat(poll()).containsExactly(FAILED, "compute-quota.failed firing");
    assertThat(raised)
        .allSatisfy(
            alert -> {
              assertThat(alert.severity()).isEqualTo(Severity.CRITICAL);
              assertThat(String.join(" ", alert.finding().nextSteps())).contains(remedy);
            });
    assertThat(poll()).isEmpty();
  }

  @Test
  void aFailureEndsOnlyWhenNothingIsInProgressAndKeepsItsKey() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    Alert firing = raised.get(0);
    policy.set("Updating", null);
    assertThat(poll()).isEmpty();
    policy.set("Updated", null).components.put("FairShare", "Updating");
    assertThat(poll()).isEmpty();
    policy.components.put("FairShare", "Updated");
    assertThat(poll()).containsExactly(RECOVERED);
    assertThat(raised.get(0).key()).isEqualTo(firing.key());
    assertThat(raised.get(0).id()).isNotEqualTo(firing.id());
    assertThat(details(SCHEDULER_CONFIG_FAILED)).containsEntry("status", "Updated");
  }

  @Test
  void aFailureFiresAgainWhenItChanges() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    for (Runnable change :
        List.<Runnable>of(
            () -> policy.reason = "still no",
            () -> policy.status = "UpdateRollbackFailed",
            () -> policy.version++,
            () -> policy.components.put("FairShare", "UpdateFailed"))) {
      change.run();
      assertThat(poll()).containsExactly(FAILED);
      assertThat(poll()).isEmpty();
    }
  }

  @Test
  void aRetryThatFailsTheSameWayFiresAgain() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    policy.status = "Updating";
    poll();
    policy.status = "UpdateFailed";
    assertThat(poll()).containsExactly(FAILED);
  }

  @Test
  void aComponentCanFailAndBeRetriedUnderAHealthyStatus() {
    var policy = account.policy("research");
    policy.components.putAll(Map.of("FairShare", "Created", "IdleResourceSharing", "CreateFailed"));
    assertThat(poll()).containsExactly(FAILED);
    assertThat(details(SCHEDULER_CONFIG_FAILED))
        .containsEntry("failedComponents", List.of("IdleResourceSharing"));
    policy.components.put("IdleResourceSharing", "Updating");
    assertThat(poll()).isEmpty();
    policy.components.put("IdleResourceSharing", "CreateFailed");
    assertThat(poll()).containsExactly(FAILED);
  }

  @Test
  void aFailureIsSentWithoutItsReasonAndAgainWithIt() {
    account.policy("research").set("CreateFailed", "no add-on");
    account.fail("Describe.*", Cause.FAILED);
    assertThat(poll()).containsExactly(FAILED);
    assertThat(details(SCHEDULER_CONFIG_FAILED)).doesNotContainKey("failureReason");
    account.heal();
    assertThat(poll()).containsExactly(FAILED);
    assertThat(details(SCHEDULER_CONFIG_FAILED)).containsEntry("failureReason", "no add-on");
  }

  @Test
  void losingDescribeNeitherRepeatsNorResolvesAFailure() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    account.fail("Describe.*", Cause.FAILED);
    policy.modifiedAt = time.now();
    assertThat(poll()).isEmpty();
    policy.set("Updated", null);
    assertThat(poll()).isEmpty();
    account.heal();
    assertThat(poll()).containsExactly(RECOVERED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Creating", "Updating", "Deleting"})
  void theStuckTimerStartsAtTheFirstPollThatSawTheStatus(String status) {
    var quota = account.quota("vision").set(status, null);
    assertThat(pollAt("0")).isEmpty();
    assertThat(pollAt("29m")).isEmpty();
    assertThat(pollAt("30m")).containsExactly("compute-quota.stuck firing");
    assertThat(details(COMPUTE_QUOTA_STUCK))
        .isEqualTo(Map.of("status", status, "since", "2027-03-01T09:00:00Z"));
    assertThat(pollAt("2d")).isEmpty();
    quota.status = "Updated";
    assertThat(poll()).containsExactly("compute-quota.stuck resolved");
  }

  @Test
  void anotherStatusRestartsTheWait() {
    var policy = account.policy("research").set("Creating", null);
    poll();
    policy.status = "Updating";
    assertThat(pollAfter("20m")).isEmpty();
    assertThat(pollAfter("29m")).isEmpty();
    assertThat(poll()).containsExactly("scheduler-config.stuck firing");
  }

  @Test
  void failingReadsNeitherFireStuckNorResetItsTimer() {
    account.policy("research").set("Creating", null);
    poll();
    account.fail("List.*", Cause.FAILED);
    assertThat(pollAfter("40m")).isEmpty();
    account.heal();
    assertThat(poll()).containsExactly("scheduler-config.stuck firing");
  }

  @Test
  void aChangeIsComparedWithTheLastStableSettings() {
    var policy = account.policy("research");
    poll();
    policy.update("Weight", 20);
    policy.status = "Updating";
    assertThat(poll()).isEmpty();
    policy.update("Weight", 30);
    assertThat(poll()).containsExactly("scheduler-config.changed notice");
    assertThat(details(SCHEDULER_CONFIG_CHANGED))
        .containsEntry("changes", List.of(Map.of("field", "Weight", "from", 10, "to", 30)))
        .containsEntry("version", 3)
        .containsEntry("modifiedBy", policy.modifiedBy);
    policy.version++;
    assertThat(poll()).isEmpty();
  }

  @Test
  void creationIsNoChange() {
    poll();
    var quota = account.quota("vision").set("Creating", null);
    poll();
    quota.update("Weight", 20);
    assertThat(poll()).isEmpty();
  }

  @Test
  void deletionIsAnnouncedOnceHoweverItShows() {
    var quota = account.quota("vision").set("UpdateFailed", "no");
    poll();
    quota.status = "Deleted";
    assertThat(poll())
        .containsExactlyInAnyOrder("compute-quota.deleted notice", "compute-quota.failed resolved");
    account.remove(quota);
    assertThat(poll()).isEmpty();
    account.resources.add(quota.set("Deleting", null));
    assertThat(poll()).isEmpty();
    quota.set("DeleteFailed", "stale entry");
    account.fail("Describe.*", Cause.NOT_FOUND);
    assertThat(poll()).isEmpty();
    account.remove(quota);
    assertThat(poll()).isEmpty();
  }

  @Test
  void aMissingEntryIsDeletedOnlyIfDescribeAgrees() {
    var policy = account.policy("research");
    poll();
    policy.listed = false;
    assertThat(poll()).isEmpty();
    account.remove(policy);
    account.fail("Describe.*", Cause.FAILED);
    assertThat(poll()).isEmpty();
    account.heal();
    assertThat(poll()).containsExactly("scheduler-config.deleted notice");
    account.resources.add(policy);
    policy.listed = true;
    policy.update("Weight", 99);
    assertThat(poll()).isEmpty();
    account.remove(policy);
    assertThat(poll()).containsExactly("scheduler-config.deleted notice");
  }

  @Test
  void aDeniedDescribeOfAMissingEntryIsBlindnessAndNoDeletion() {
    var quota = account.quota("vision");
    poll();
    quota.listed = false;
    quota.describeFails = Cause.DENIED;
    assertThat(poll()).containsExactly("monitor.blind firing");
  }

  @Test
  void aListingThatLacksASettingWhichDescribeStillShowsIsNoChange() {
    var quota = account.quota("vision");
    quota.settings.put("Borrow", 50);
    poll();
    quota.onlyDescribed.put("Borrow", quota.settings.remove("Borrow"));
    assertThat(poll()).isEmpty();
    quota.onlyDescribed.clear();
    assertThat(poll()).containsExactly("compute-quota.changed notice");
  }

  @Test
  void oldDeletionsAreNotReportedUntilTheKindHasBeenReadCompletelyOnce() {
    account.policy("retired").set("Deleted", null);
    account.fail("ListClusterSchedulerConfigs", Cause.FAILED);
    poll();
    account.heal();
    assertThat(poll()).isEmpty();
    account.policy("short-lived").set("Deleted", null);
    assertThat(poll()).containsExactly("scheduler-config.deleted notice");
  }

  @Test
  void anUnknownStatusIsReportedOnceAndEndsNothing() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    policy.status = "Updating";
    poll();
    assertThat(pollAfter("30m")).containsExactly("scheduler-config.stuck firing");
    policy.status = "Migrating";
    assertThat(poll()).containsExactly("monitor.unknown-status notice");
    assertThat(details(MONITOR_UNKNOWN_STATUS)).containsEntry("status", "Migrating");
    assertThat(transitions()).last().extracting(Transition::to).isEqualTo("Migrating");
    account.fail("List.*", Cause.FAILED);
    assertThat(poll()).isEmpty();
    account.heal();
    assertThat(poll()).isEmpty();
    policy.status = "Updating";
    assertThat(poll()).isEmpty();
  }

  @Test
  void anUnknownComponentStatusEndsNoFailureAndAMissingStatusRaisesNoAlert() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    policy.set("Updated", null).components.put("FairShare", "Paused");
    assertThat(poll()).containsExactly("monitor.unknown-status notice");
    policy.set(null, null).components.clear();
    assertThat(poll()).isEmpty();
  }

  @Test
  void aTransitionNamesWhoMadeItButNobodyForADeletion() {
    var quota = account.quota("audited");
    poll();
    quota.modifiedBy = "arn:aws:iam::111122223333:user/other";
    quota.update("Weight", 20);
    poll();
    account.remove(quota);
    poll();

    // The first transition names nobody, because a healthy quota is not described when it is first
    // seen.
    assertThat(transitions())
        .filteredOn(transition -> transition.name().equals("audited"))
        .extracting(Transition::by)
        .containsExactly(null, quota.modifiedBy, null);
  }
}
