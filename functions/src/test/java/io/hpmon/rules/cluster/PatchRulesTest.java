package io.hpmon.rules.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hpmon.cost.PeriodCosts;
import io.hpmon.model.AlertType;
import io.hpmon.model.cluster.ScheduledPatch;
import io.hpmon.model.digest.DigestRow;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.rules.Digest;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class PatchRulesTest extends Harness {
  private final FakeCluster cluster = account.cluster("prod");
  private final FakeCluster.FakeGroup group = cluster.group("gpu", 8, null);

  private void schedule(String time) {
    group.nextPatch = new ScheduledPatch(FakeTime.at(time), "DrainFirst");
  }

  @Test
  void eachDateIsToldOnceFromThreeDaysBefore() {
    schedule("9d");
    assertThat(pollAt("8639m")).isEmpty();
    assertThat(pollAt("6d")).containsExactly("cluster.patch-scheduled notice");
    assertThat(details(AlertType.CLUSTER_PATCH_SCHEDULED))
        .containsEntry("instanceGroup", "gpu")
        .containsEntry("patchTime", FakeTime.at("9d").toString())
        .containsEntry("strategy", "DrainFirst");
    schedule("8d");
    assertThat(over(2, "1h")).containsExactly("cluster.patch-scheduled notice");
    account.fail("DescribeCluster", Cause.FAILED);
    poll();
    account.heal();
    schedule("9d");
    assertThat(over(5, "1d")).isEmpty();
  }

  @Test
  void aDateThatHasPassedOrAGroupThatIsEmptyOrBeingDeletedIsNotTold() {
    schedule("-1h");
    assertThat(poll()).isEmpty();
    schedule("1d");
    group.having(0).target = 0;
    assertThat(poll()).isEmpty();
    group.having(8).status = "Deleting";
    assertThat(poll()).isEmpty();
  }

  @Test
  void aDateIsInTheDigestHoweverFarAheadAndConcernsItsClustersTeams() {
    account.quota("vision").on(cluster);
    schedule("40d");
    poll();
    assertThat(
            Digest.rowsByAudience(
                    List.of(store.load(HOME)),
                    List.of(),
                    PeriodCosts.NONE,
                    time.now(),
                    ZoneOffset.UTC)
                .rows())
        .extracting(DigestRow::text, row -> row.audience().teams())
        .containsExactly(
            tuple(
                "Sat 10 Apr 09:00 UTC: AWS patches group gpu of cluster prod, and evicts its jobs",
                List.of("vision")));
  }

  @Test
  void anUnsupportedImageIsOneConditionUntilNoGroupHasOne() {
    var head = cluster.group("head", 1, null);
    group.image = "SecurityUpdateRequired";
    assertThat(poll()).isEmpty();
    cluster.groups.forEach(each -> each.image = "EndOfLife");
    assertThat(poll()).containsExactly("cluster.image-unsupported firing");
    assertThat(details(AlertType.CLUSTER_IMAGE_UNSUPPORTED))
        .containsEntry("instanceGroups", List.of("gpu", "head"));
    group.image = "UpToDate";
    assertThat(poll()).isEmpty();
    head.image = "UpToDate";
    cluster.status = "SystemUpdating";
    assertThat(poll()).isEmpty();
    cluster.status = "InService";
    assertThat(poll()).containsExactly("cluster.image-unsupported resolved");
  }

  @Test
  void theClustersOwnImageStatusCountsToo() {
    cluster.image = "EndOfLife";
    assertThat(poll()).containsExactly("cluster.image-unsupported firing");
  }
}
