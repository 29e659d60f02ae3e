package io.hpmon.delivery.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.Severity;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class SlackTest {
  private static RouteService.Entry entry(String summary, String... steps) {
    var finding =
        new Finding(
            AlertType.CLUSTER_FAILED,
            "k",
            "arn",
            "prod",
            Severity.CRITICAL,
            "Down",
            summary,
            List.of(steps),
            Map.of(),
            new Audience(List.of(), List.of(), List.of()));
    return new RouteService.Entry(
        new Alert("id", Harness.HOME, FakeTime.START, Alert.State.FIRING, false, finding), null);
  }

  /**
   * The text of each section, or the type of any other block. Text that Slack would format as
   * Markdown starts with "formatted ".
   */
  private static List<String> blocks(List<RouteService.Entry> entries) {
    return new Slack()
        .bodies(entries, FakeTime.START, ZoneOffset.UTC).stream()
            .flatMap(body -> Json.parse(Json.write(body)).children("blocks").stream())
            .map(
                block -> {
                  Document text = block.child("text");
                  return text.text("type") == null
                      ? block.text("type")
                      : (text.text("type").equals("mrkdwn") ? "formatted " : "")
                          + text.text("text");
                })
            .toList();
  }

  @Test
  void stepsAreNumberedAndOnlyACommandThatCannotBreakOutIsFormatted() {
    String longest = "x".repeat(2994);

    assertThat(
            blocks(
                List.of(
                    entry(
                        "Why.",
                        "Wait.",
                        "Run:\naws a",
                        "Run:\necho `a`",
                        "Run:\n" + longest,
                        "Run:\nx" + longest),
                    entry("Too."))))
        .containsExactly(
            "[CRITICAL] Down\nWhy.",
            "1. Wait.",
            "2. Run:",
            "formatted ```aws a```",
            "3. Run:",
            "echo `a`",
            "4. Run:",
            "formatted ```" + longest + "```",
            "5. Run:",
            "x" + longest,
            "context",
            "divider",
            "[CRITICAL] Down\nToo.",
            "context");
  }

  @Test
  void sixAlertsAreSentAsAList() {
    assertThat(blocks(Collections.nCopies(5, entry("Why."))))
        .hasSize(14)
        .first()
        .isEqualTo("[CRITICAL] Down\nWhy.");
    assertThat(blocks(Collections.nCopies(6, entry("Why."))))
        .hasSize(4)
        .first()
        .asString()
        .endsWith("The most important:");
  }

  @Test
  void overFiftyBlocksSeveralAlertsDoNotFitAndOneIsCut() {
    IntFunction<RouteService.Entry> withSteps =
        count -> entry("Why.", Collections.nCopies(count, "Wait.").toArray(String[]::new));

    assertThat(blocks(List.of(withSteps.apply(45), entry("Too.")))).hasSize(50);
    assertThat(blocks(List.of(withSteps.apply(46), entry("Too.")))).isEmpty();
    assertThat(blocks(List.of(withSteps.apply(60)))).hasSize(50);
  }

  @Test
  void longTextIsCutBetweenLinesAndNeverInsideAnEntityOrACharacter() {
    String most = "x".repeat(2984);
    assertThat(blocks(List.of(entry(most)))).containsExactly("[CRITICAL] Down\n" + most, "context");

    String line = "x".repeat(2999);
    assertThat(blocks(List.of(entry(line + "&y"))))
        .containsExactly("[CRITICAL] Down", line, "&amp;y", "context");
    assertThat(blocks(List.of(entry(line + "😀"))))
        .containsExactly("[CRITICAL] Down", line, "😀", "context");
    assertThat(blocks(List.of(entry(line + "y&"))))
        .containsExactly("[CRITICAL] Down", line + "y", "&amp;", "context");
    assertThat(blocks(List.of(entry("&" + line.substring(7) + "&"))))
        .containsExactly("[CRITICAL] Down", "&amp;" + line.substring(7), "&amp;", "context");
  }
}
