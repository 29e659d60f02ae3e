package io.hpmon.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.EmbeddedMonitor;
import io.hpmon.cli.source.Observation;
import io.hpmon.lambda.Settings;
import io.hpmon.model.AlertType;
import io.hpmon.model.Kind;
import io.hpmon.model.Transition;
import io.hpmon.poll.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class HistoryFilterTest {
  private static final Instant NOW = Instant.parse("2027-03-01T09:00:00Z");
  private static final Observation DEMO =
      new EmbeddedMonitor(new Settings(Map.of()), mail -> {}).play(new DemoAccount(NOW), NOW);

  private static Store.History filtered(String... options) {
    return CommandLine.populateCommand(new HistoryFilter(), options)
        .apply(new Store.History(DEMO.recent().get(), DEMO.alerts()), () -> DEMO.states().get(0));
  }

  @Test
  void theClusterFilterIncludesItsPolicyQuotasAndPlans() {
    Store.History prod = filtered("--cluster", "prod");

    assertThat(prod.alerts())
        .isNotEmpty()
        .hasSizeLessThan(DEMO.alerts().size())
        .anyMatch(alert -> alert.finding().type() == AlertType.RESERVATION_EXPIRING);
    assertThat(prod.transitions())
        .extracting(Transition::kind)
        .contains(Kind.CLUSTER, Kind.COMPUTE_QUOTA, Kind.PLAN)
        .doesNotContain(Kind.RESERVATION);
    assertThat(filtered("--cluster", "nowhere")).isEqualTo(new Store.History(List.of(), List.of()));
  }

  @Test
  void theTypeFilterKeepsOnlyAlertsAndANodeIsFoundByItsId() {
    Store.History nodes = filtered("--type", "node.*");
    assertThat(nodes.transitions()).isEmpty();
    assertThat(nodes.alerts())
        .isNotEmpty()
        .allMatch(alert -> alert.finding().type().label().startsWith("node."));

    Object node = nodes.alerts().get(0).finding().details().get("instanceId");
    assertThat(filtered("--resource", node.toString()).alerts())
        .isNotEmpty()
        .allMatch(alert -> node.equals(alert.finding().details().get("instanceId")));
  }

  @Test
  void theTeamFilterLeavesOutOtherTeamsQuotasAndPlansOnTheSameCluster() {
    Store.History vision = filtered("--team", "vision");
    assertThat(vision.transitions())
        .extracting(Transition::name)
        .containsOnly("prod", "prod-policy", "vision-quota", "vision-finetune");
    assertThat(vision.alerts())
        .extracting(alert -> alert.finding().name())
        .containsOnly("prod", "prod-policy", "vision-finetune");
    assertThat(filtered("--team", "vision", "--cluster", "speech-lab").transitions()).isEmpty();
  }
}
