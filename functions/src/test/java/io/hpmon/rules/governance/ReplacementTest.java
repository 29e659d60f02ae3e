package io.hpmon.rules.governance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeGoverned;
import io.hpmon.testing.Harness;
import org.junit.jupiter.api.Test;

/**
 * What the notice of a deletion says about a policy or quota that takes the place of the old one.
 */
class ReplacementTest extends Harness {
  private final FakeCluster prod = account.cluster("prod");
  private final FakeGoverned vision = account.quota("vision").on(prod);

  private Finding delete(FakeGoverned governed, AlertType type) {
    poll();
    account.remove(governed);
    poll();
    return found(type);
  }

  private Finding deleteTheQuota() {
    return delete(vision, AlertType.COMPUTE_QUOTA_DELETED);
  }

  private FakeGoverned anotherQuotaOfTheTeam(String name) {
    var other = account.quota(name).on(prod);
    other.arn += "-new";
    other.quota = vision.quota;
    return other;
  }

  @Test
  void anotherQuotaOfTheTeamOnTheClusterReplacesIt() {
    anotherQuotaOfTheTeam("vision-2");
    assertThat(deleteTheQuota().title()).endsWith("was deleted, and vision-2 replaces it");
  }

  @Test
  void oneOfTheSameNameIsPreferred() {
    anotherQuotaOfTheTeam("a");
    anotherQuotaOfTheTeam("vision");
    anotherQuotaOfTheTeam("z");
    assertThat(deleteTheQuota().title()).endsWith("was deleted and created again");
  }

  @Test
  void noQuotaOfAnotherTeamOrClusterReplacesItNorOneThatIsBeingDeleted() {
    account.quota("speech").on(prod);
    anotherQuotaOfTheTeam("elsewhere").on(account.cluster("lab"));
    anotherQuotaOfTheTeam("leaving").set("Deleting", null);
    account.policy("vision").on(prod);
    assertThat(deleteTheQuota().summary()).contains("the team had no other quota on the cluster");
  }

  @Test
  void anyPolicyOfTheClusterReplacesItsPolicy() {
    var old = account.policy("research").on(prod);
    account.policy("fair").on(prod);
    assertThat(delete(old, AlertType.SCHEDULER_CONFIG_DELETED).title())
        .endsWith("was deleted, and fair replaces it");
  }
}
