package io.hpmon.rules.plan;

import static io.hpmon.model.AlertType.RESERVATION_EXPIRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Audience;
import io.hpmon.model.Quota;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeBlock;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.Harness;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImpactTest extends Harness {
  private final FakePlan plan = account.plan("llm", "-9d", "20h");
  private final FakeCluster cluster = account.cluster("prod");

  @Test
  void theImpactCountsTheInstancesThatRemainAndThoseThatQuotasPromise() {
    cluster.checkpointing("Enable", 20).group("reserved", 16, plan);
    cluster.group("on-demand", 1, null);
    cluster.group("longer", 2, account.plan("longer", "-1d", "30d"));
    cluster.group("unlisted-plan", 4, null).planArn = "arn:elsewhere";
    cluster.group("other-type", 8, null).type = "ml.m5.large";
    account.plan("other-type", "-1d", "30d").first().type = "ml.trn2.48xlarge";
    account.plan("failed", "9d", "30d").first().is("Failed");
    account.quota("vision").on(cluster).promising(true, 10, 80);
    account.quota("speech").on(cluster).promising(true, null, 20);
    account.quota("paused").on(cluster).promising(false, 2, null);
    account.quota("deleted").on(cluster).set("Deleted", null);
    account.quota("cpu").on(cluster).quota =
        new Quota("cpu", true, List.of(new Quota.Share("ml.m5.large", 8, null)));
    account.quota("elsewhere");
    poll();
    assertThat(details(RESERVATION_EXPIRING))
        .containsEntry("laterPlans", List.of("longer"))
        .containsEntry(
            "impact",
            List.of(
                Map.of(
                    "cluster",
                    "prod",
                    "instanceGroup",
                    "reserved",
                    "instances",
                    16,
                    "checkpointsInMemory",
                    true,
                    "instancesLeft",
                    3,
                    "instancesPromised",
                    12.5,
                    "teams",
                    List.of("speech", "vision"))));
    assertThat(found(RESERVATION_EXPIRING).audience())
        .isEqualTo(new Audience(List.of("GPU"), List.of("prod"), List.of("speech", "vision")));
  }

  @Test
  void groupsOnThisPlanOrOneThatEndsNoLaterDoNotStay() {
    cluster.group("a", 8, plan);
    cluster.group("flexible", 8, plan).type = null;
    var sibling = account.plan("sibling", "0", "20h");
    cluster.group("c", 8, sibling);
    poll();
    assertThat(Json.parse(Json.write(details(RESERVATION_EXPIRING))).children("impact"))
        .extracting(entry -> entry.text("instanceGroup") + " " + entry.integer("instancesLeft"))
        .containsExactly("a 0", "flexible 0");
    assertThat(details(RESERVATION_EXPIRING)).doesNotContainKey("laterPlans");
  }

  @ParameterizedTest
  @CsvSource({"60d,16,0,8/8", "20h,16,0,8/0", "60d,12,4,6/8 2/8", "60d,6,0,6/0"})
  void noMoreIsLostThanTheBlockHolds(String otherEnd, int first, int second, String expected) {
    plan.first().count = 8;
    plan.add("-8d", otherEnd).count = 8;
    cluster.group("a", first, plan);
    if (second > 0) {
      cluster.group("b", second, plan);
    }
    poll();
    assertThat(Json.parse(Json.write(raised.get(0).finding().details())).children("impact"))
        .extracting(entry -> entry.integer("instances") + "/" + entry.integer("instancesLeft"))
        .containsExactly(expected.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "12,4,loses about 6 instances. The cluster keeps 6",
    "16,0,loses 8 instances. The cluster keeps 8",
    "6,2,loses 6 instances. The cluster keeps 0"
  })
  void aLossIsAnEstimateOnlyWhereGroupsShareSeveralBlocks(int here, int inTheLab, String words) {
    plan.first().count = 8;
    plan.add("-8d", "60d").count = 8;
    cluster.group("a", here, plan);
    account.cluster("lab").group("b", inTheLab, plan);
    poll();
    assertThat(found(RESERVATION_EXPIRING).summary()).contains("group a " + words);
  }

  @Test
  void aBlockThatEndsAtTheSameTimeAndHandsOverKeepsItsInstances() {
    plan.first().count = 8;
    for (FakeBlock block : List.of(plan.add("-8d", "20h"), plan.add("20h", "60d"))) {
      block.count = 8;
      block.zone = "us-west-2b";
    }
    cluster.group("a", 16, plan);
    poll();
    assertThat(found(RESERVATION_EXPIRING).summary())
        .contains("loses 8 instances. The cluster keeps 8");
  }

  @Test
  void aBlockOfNoKnownTypeAffectsEveryGroupOnItsPlanAndTheirTeams() {
    plan.first().type = null;
    cluster.group("a", 16, plan);
    account.quota("vision").on(cluster);
    poll();
    assertThat(found(RESERVATION_EXPIRING).summary())
        .contains("group a loses 16 instances", "Team vision");
  }

  @Test
  void aQuotaInPartitionsCountsAsThatPartOfAnInstance() {
    cluster.group("reserved", 16, plan);
    account.quota("vision").on(cluster).quota =
        new Quota(
            "vision", true, List.of(new Quota.Share("ml.p5.48xlarge", 0, null, "mig-3g.40gb", 14)));
    poll();
    assertThat(found(RESERVATION_EXPIRING).summary()).contains("holds quota for 0.75.");
  }

  @Test
  void aDeletedClusterLosesNothing() {
    cluster.group("reserved", 16, plan);
    poll();
    account.remove(cluster);
    pollAt("16h");
    assertThat(details(RESERVATION_EXPIRING)).doesNotContainKey("impact");
  }

  @ParameterizedTest
  @CsvSource({
    "ml.p5.48xlarge,GPU,128",
    "ml.trn2.48xlarge,TRAINING,256",
    "ml.inf2.24xlarge,INFERENCE,96",
    "ml.m5.large,NONE,",
    "ml.c8g.large,NONE,",
    "ml.m6a.48xlarge,NONE,",
    "ml.p9.96xlarge,UNKNOWN,",
    "ml.p5.99xlarge,UNKNOWN,",
    ",UNKNOWN,"
  })
  void chipsAreCountedWhereTheCatalogueKnowsThem(String instanceType, String type, Integer count) {
    plan.first().type = instanceType;
    poll();
    Document accelerator = new Document(details(RESERVATION_EXPIRING)).child("accelerator");
    assertThat(accelerator.text("type")).isEqualTo(type);
    assertThat(accelerator.integer("count")).isEqualTo(count);
  }

  @Test
  void aGroupOfAnotherInstanceTypeLosesNothingWhenABlockEnds() {
    plan.add("-9d", "90d").type = "ml.trn2.48xlarge";
    cluster.group("reserved", 16, plan);
    cluster.group("trainium", 16, plan).type = "ml.trn2.48xlarge";
    poll();
    assertThat(new Document(details(RESERVATION_EXPIRING)).children("impact"))
        .extracting(loss -> loss.text("instanceGroup") + " " + loss.integer("instances"))
        .containsExactly("reserved 16");
  }
}
