package io.hpmon.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.testing.Harness;
import org.junit.jupiter.api.Test;

class ConsoleLinkTest extends Harness {
  private static final String CONSOLE =
      "https://us-west-2.console.aws.amazon.com/sagemaker/home?region=us-west-2";

  @Test
  void anAlertLinksToItsClusterWhileThatExists() {
    var cluster = account.cluster("prod");
    var quota = account.quota("vision").on(cluster);
    poll();
    quota.set("UpdateFailed", "No.");
    cluster.set("Failed", "No.");
    poll();
    assertThat(raised)
        .hasSize(2)
        .extracting(Alert::link)
        .containsOnly(CONSOLE + "#/cluster-management/prod");

    account.remove(cluster);
    poll();
    assertThat(raised).isNotEmpty().extracting(Alert::link).containsOnly(CONSOLE);
  }
}
