package io.hpmon.rules;

import static io.hpmon.model.AlertType.CLUSTER_FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.Severity;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.Harness;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
  void aFailedAutoscalerCountsAndAnUnknownOneEndsNothing() {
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
  void aLateFirstDescriptionIsStillFirstSightButANewClusterIsNot() {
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
  void deletionIsSaidOnceAndResolvesWhatWasOpen() {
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

  @Test
  void anUnknownStatusEndsNothing() {
    var group = cluster.group("workers", 8, null);
    group.status = "Degraded";
    poll();
    group.status = "InService";
    cluster.status = "Hibernating";
    assertThat(poll()).containsExactly("monitor.unknown-status notice");
  }
}
