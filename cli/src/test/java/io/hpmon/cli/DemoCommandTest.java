package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.support.Json;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DemoCommandTest {
  @Test
  void aPolicyFailsAndRecoversAndAPlanCountsDownToItsEnd() {
    CommandResult run = CommandResult.of("demo", "--output", "json");
    assertThat(run.code()).isZero();
    assertThat(run.alerts())
        .containsSubsequence(
            "scheduler-config.failed firing",
            "scheduler-config.failed resolved",
            "reservation.expired notice",
            "cluster.outage firing",
            "cluster.outage resolved")
        .contains(
            "plan.idle firing",
            "plan.unattached notice",
            "plan.not-ready firing",
            "capacity.starting notice",
            "capacity.expired notice",
            "cluster.patch-scheduled notice",
            "plan.unhealthy firing",
            "node.unhealthy notice",
            "cluster.checkpointing-changed notice",
            "cluster.stranded firing")
        .noneMatch(alert -> alert.startsWith("monitor."));
    assertThat(
            Json.parse(run.out()).children("alerts").stream()
                .map(event -> event.child("data"))
                .filter(
                    data ->
                        data.text("name").equals("llm-pretrain")
                            && data.text("state").equals("firing"))
                .map(data -> data.child("details").text("stage"))
                .filter(Objects::nonNull))
        .containsExactly("7d", "3d", "24h", "4h", "1h", "15m", "now");
  }

  @Test
  void theDemoEndsByCountingAlertsMessagesAndHeldAlerts() {
    String triaged = CommandResult.of("demo").out();
    assertThat(triaged)
        .contains("(held back: a node repair is the likely cause", "keeps failing", "node faults")
        .contains("[CRITICAL] Group h200-reserved of cluster prod has lost 6 of 8 instances")
        .doesNotContain("(held back: HyperPod is repairing the node)");
    Matcher end =
        Pattern.compile(
                "(\\d+) alerts became (\\d+) messages, and (\\d+) were held for the digest.*\\R$")
            .matcher(triaged);
    assertThat(end.find()).as(triaged).isTrue();
    String full = CommandResult.of("demo", "--full").out();
    assertThat(full.lines().filter(line -> line.startsWith("Subject: ")))
        .hasSize(Integer.parseInt(end.group(2)));
    assertThat(CommandResult.of("demo", "--parameter", "Triage=off").out())
        .contains(end.group(1) + " alerts became")
        .doesNotContain("held back");
  }
}
