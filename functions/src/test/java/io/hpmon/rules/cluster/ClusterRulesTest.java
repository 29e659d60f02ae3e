package io.hpmon.rules.cluster;

import static io.hpmon.model.AlertType.CLUSTER_FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Severity;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.Harness;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterRulesTest extends Harness {
  private static final String FAILED = "cluster.failed firing";
  private static final String UPDATE_FAILED = "cluster.update-failed notice";

  private final FakeCluster cluster = account.cluster("prod");

  @Test
  void aFailureFiresForEachMessageAndEndsInService() {
    cluster.set("Failed", "script");
    assertThat(poll()).containsExactly(FAILED);
    assertThat(poll()).isEmpty();
    cluster.message = "subnet";
    assertThat(poll()).containsExactly(FAILED);
    cluster.status = "Updating";
    assertThat(poll()).isEmpty();
    cluster.status = "InService";
    assertThat(poll()).containsExactly("cluster.failed resolved");
  }

  @Test
  void aFailedAutoscalerFailsTheClusterAndAnUnknownStatusEndsNothing() {
    cluster.autoscaler = "Failed";
    cluster.autoscalerMessage = "no role";
    assertThat(poll()).containsExactly(FAILED);
    assertThat(details(CLUSTER_FAILED)).containsEntry("failureReason", "no role");
    cluster.autoscaler = "Paused";
    assertThat(poll()).containsExactly("monitor.unknown-status notice");
    cluster.autoscaler = "InService";
    assertThat(poll()).containsExactly("cluster.failed resolved");
  }

  @Test
  void aFailureInTheListingIsSentWithoutAnOldMessageAndAgainWithItsOwn() {
    cluster.message = "from last year";
    poll();
    cluster.set("Failed", "script");
    account.fail("Describe.*", Cause.FAILED);
    assertThat(poll()).containsExactly(FAILED);
    assertThat(details(CLUSTER_FAILED)).doesNotContainKey("failureReason");
    account.heal();
    assertThat(poll()).containsExactly(FAILED);
    account.fail("Describe.*", Cause.FAILED);
    assertThat(poll()).isEmpty();
    cluster.status = "InService";
    assertThat(poll()).isEmpty();
  }

  @Test
  void onlyANewMessageIsAFailedUpdate() {
    cluster.message = "old";
    assertThat(poll()).isEmpty();
    account.fail("Describe.*", Cause.FAILED);
    poll();
    account.heal();
    cluster.message = "no capacity";
    assertThat(poll()).containsExactly(UPDATE_FAILED);
    assertThat(poll()).isEmpty();
    cluster.message = null;
    assertThat(poll()).isEmpty();
    cluster.message = "no capacity";
    assertThat(poll()).containsExactly(UPDATE_FAILED);
  }

  @Test
  void aFailureMessageInAFirstDescriptionIsReportedOnlyForANewCluster() {
    cluster.checkpointing("Enable", 20).message = "old";
    account.fail("Describe.*", Cause.FAILED);
    poll();
    account.cluster("new").message = "fresh";
    poll();
    account.heal();
    account.cluster("newer").message = "fresh";
    poll();
    assertThat(raised).extracting(alert -> alert.finding().name()).containsExactly("new", "newer");
  }

  @ParameterizedTest
  @CsvSource({
    "Enable,20,Disable,,WARNING",
    "Enable,20,Enable,10,WARNING",
    "Enable,20,Enable,30,INFO",
    "Enable,,Enable,30,INFO",
    "Enable,20,Enable,,INFO",
    "Disable,,Enable,20,INFO",
    "Disable,50,Enable,20,INFO",
    "Disable,20,Disable,,",
    "Enable,20,Enable,20,"
  })
  void checkpointingChangesWarnWhenTheyTakeSomethingAway(
      String from, Integer fromPercent, String to, Integer toPercent, Severity severity) {
    cluster.checkpointing(from, fromPercent);
    poll();
    cluster.checkpointing(to, toPercent);
    poll();
    assertThat(raised).extracting(Alert::severity).isEqualTo(Stream.ofNullable(severity).toList());
  }

  @Test
  void deletionIsReportedOnceAndResolvesWhatWasOpen() {
    cluster.set("Failed", "script").group("workers", 8, null).status = "Failed";
    poll();
    cluster.listed = false;
    assertThat(poll()).isEmpty();
    account.remove(cluster);
    assertThat(poll())
        .containsExactly(
            "cluster.deleted notice", "cluster.degraded resolved", "cluster.failed resolved");
    cluster.listed = true;
    account.resources.add(cluster);
    account.fail("Describe.*", Cause.NOT_FOUND);
    assertThat(poll()).isEmpty();
    account.remove(cluster);
    assertThat(poll()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Creating", "Updating", "SystemUpdating", "RollingBack", "Deleting"})
  void aClusterIsStuckTwoHoursAfterAGroupsCountLastChanged(String status) {
    var group = cluster.set(status, null).group("workers", 8, null);
    poll();
    group.having(9);
    assertThat(pollAfter("119m")).isEmpty();
    assertThat(pollAfter("119m")).isEmpty();
    assertThat(poll()).containsExactly("cluster.stuck firing");
    assertThat(details(AlertType.CLUSTER_STUCK))
        .isEqualTo(Map.of("status", status, "since", "2027-03-01T11:00:00Z"));
    account.fail("Describe.*", Cause.FAILED);
    assertThat(poll()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "InProgress,Failed,1",
    "InProgress,RollbackComplete,1",
    "'',PartiallySucceeded,1",
    "InProgress,Succeeded,0",
    "Failed,Failed,0",
    ",Failed,0"
  })
  void aPatchIsReportedOnlyWhenItsStatusChangesToAFailure(String before, String after, int alerts) {
    var group = cluster.group("workers", 8, null);
    group.patch = before;
    assertThat(poll()).isEmpty();
    group.patch = after;
    assertThat(poll()).isEqualTo(Collections.nCopies(alerts, "cluster.patch-failed notice"));
    assertThat(poll()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Creating,50,InService,0,1",
    "Creating,20,InService,20,0",
    "Creating,,InService,0,0",
    "InService,50,InService,0,0",
    "Creating,50,Updating,0,0",
    "Creating,50,InService,64,0"
  })
  void aScaleUpIsAbandonedOnlyBelowItsMinimum(
      String before, Integer min, String after, int target, int alerts) {
    var group = cluster.group("big", 64, null).having(20);
    group.status = before;
    group.min = min;
    poll();
    group.status = after;
    group.target = target;
    assertThat(poll()).isEqualTo(Collections.nCopies(alerts, "cluster.scaling-abandoned notice"));
    assertThat(raised)
        .allMatch(
            alert ->
                alert
                    .finding()
                    .details()
                    .equals(Map.of("instanceGroup", "big", "wanted", 64, "targetCount", 0)));
  }

  @Test
  void anUnknownStatusEndsNothing() {
    var group = cluster.group("workers", 8, null);
    group.status = "Degraded";
    poll();
    group.status = "InService";
    cluster.status = "Hibernating";
    assertThat(poll()).containsExactly("monitor.unknown-status notice");
  }

  @Test
  void aStuckClusterNamesOnlyTheGroupsThatAreWaiting() {
    var stuck = account.cluster("stuck").set("Updating", null);
    stuck.group("changing", 2, null).status = "Updating";
    stuck.group("short", 4, null).having(3);
    stuck.group("complete", 2, null);
    poll();
    pollAfter("6h");
    assertThat(found(AlertType.CLUSTER_STUCK).summary())
        .contains("changing", "short")
        .doesNotContain("complete");
  }
}
