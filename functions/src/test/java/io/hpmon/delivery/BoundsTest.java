package io.hpmon.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Difference;
import io.hpmon.model.Finding;
import io.hpmon.model.Kind;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.model.Transition;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Samples;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BoundsTest {
  @Test
  void anOrdinaryAlertIsLeftAlone() {
    Alert alert = Samples.saying("a", "x".repeat(90_000));
    assertThat(Bounds.fit(alert)).isEqualTo(alert);
  }

  @Test
  void aHugeImpactIsCutAndSaysSoButKeepsItsAudience() {
    List<String> teams = IntStream.range(0, 1000).mapToObj(index -> "team-" + index).toList();
    Map<String, Object> details =
        Map.of(
            "stage",
            "4h",
            "count",
            7,
            "note",
            "n".repeat(200_000),
            "impact",
            Collections.nCopies(100, Map.of("teams", teams)));
    var finding =
        new Finding(
            AlertType.RESERVATION_EXPIRING,
            "key",
            "arn",
            "llm",
            Severity.WARNING,
            "title",
            "s".repeat(200_000),
            List.of("step"),
            details,
            new Audience(List.of("GPU"), List.of("prod"), teams));
    Alert fitted = Bounds.fit(Samples.alert("id", Alert.State.FIRING, finding));
    assertThat(Text.bytes(Json.write(fitted.finding()))).isLessThanOrEqualTo(Bounds.MAX_BYTES);
    assertThat(fitted.finding().details())
        .containsEntry("stage", "4h")
        .containsEntry("count", 7)
        .containsEntry("truncated", true);
    assertThat(new Document(fitted.finding().details()).children("impact"))
        .hasSize(64)
        .first()
        .isEqualTo(new Document(Map.of("teams", teams.subList(0, 64))));
    assertThat(fitted.finding().summary()).hasSize(4096);
    assertThat(fitted.finding().nextSteps()).containsExactly("step");
    assertThat(fitted.finding().audience()).isEqualTo(finding.audience());
  }

  @Test
  void whatAPollStoresAndSendsIsCutHoweverLargeTheImpact() {
    var stack = new Harness();
    var plan = stack.account.plan("llm", "-9d", "20h");
    var cluster = stack.account.cluster("prod");
    for (int index = 0; index < 100; index++) {
      cluster.group("group-" + index, 1, plan);
      stack.account.quota("t".repeat(60) + index).on(cluster);
    }
    assertThat(stack.poll()).containsExactly("reservation.expiring firing 24h");
    assertThat(stack.store.load(Harness.HOME).openConditions().get(0).finding())
        .isEqualTo(stack.raised.get(0).finding());
    assertThat(stack.raised.get(0).finding().details()).containsEntry("truncated", true);
    assertThat(stack.sns.on(Topic.MAIL).get(0).attributes().get("team")).hasSize(100);
  }

  @Test
  void aHugeTransitionKeepsItsStatusAndItsFirstChanges() {
    var changes = Collections.nCopies(4000, new Difference("field", "x".repeat(50), 1));
    Transition fitted =
        Bounds.fit(
            new Transition(
                Harness.HOME, Kind.CLUSTER, "arn", "prod", FakeTime.START, "A", "B", changes));
    assertThat(fitted.changes()).hasSize(1000);
    assertThat(fitted.to()).isEqualTo("B");
  }
}
