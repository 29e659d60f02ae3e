package io.hpmon.delivery.route.service;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.Handling;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlackTest {
  static Alert alert(String summary, String... steps) {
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
            Audience.NONE);
    return new Alert(
        Text.hash(summary), Harness.HOME, FakeTime.START, Alert.State.FIRING, false, finding);
  }

  /** Null if the alerts do not fit in one message. */
  static Document message(RouteService service, List<Alert> alerts) {
    return service
        .bodies(
            alerts.stream().map(alert -> new RouteService.Entry(alert, null)).toList(),
            FakeTime.START,
            ZoneOffset.UTC)
        .stream()
        .map(body -> Json.parse(Json.write(body)))
        .findFirst()
        .orElse(null);
  }

  /** The text of each section, or the type of any other block. */
  private static List<String> blocks(Alert... alerts) {
    return message(new Slack(null), List.of(alerts)).children("blocks").stream()
        .map(block -> requireNonNullElse(block.child("text").text("text"), block.text("type")))
        .toList();
  }

  @Test
  void stepsAreNumberedAndOnlyACommandThatArrivesUnchangedIsShown() {
    String longest = "x".repeat(2994);
    assertThat(
            blocks(
                alert(
                    "Why.\nAnd why.",
                    "Wait.",
                    "Run:\naws 'a_*' <b",
                    "Run:\necho `a`",
                    "Run:\n" + longest,
                    "Run:\nx" + longest),
                alert("Too.")))
        .containsExactly(
            "*[CRITICAL] Down*",
            "Why.\nAnd why.",
            "1. Wait.",
            "2. Run:",
            "```aws 'a_*' &lt;b```",
            "3. Run: (see the mail for the command)",
            "4. Run:",
            "```" + longest + "```",
            "5. Run: (see the mail for the command)",
            "context",
            "divider",
            "*[CRITICAL] Down*",
            "Too.",
            "context");
  }

  @Test
  void theTextHoldsTheWholeMessageAndNoBlockIsPlainText() {
    Document message = message(new Slack(null), List.of(alert("Why.\nAnd why.", "Run:\naws a")));
    assertThat(message.text("text"))
        .startsWith(
            "*[CRITICAL] Down*\nWhy.\nAnd why.\n1. Run:\n```aws a```\n111122223333/us-west-2, ")
        .endsWith("cluster.failed");
    assertThat(Json.write(message.fields())).doesNotContain("plain_text");
  }

  @Test
  void textFromOutsideIsNoMarkupAndMentionsNobody() {
    assertThat(
            blocks(alert("<!channel> @here *a* _b_ ~c~ `d` [e](https://f) <https://g|h> ml.p5_x")))
        .contains(
            "&lt;!channel&gt; ＠here ∗a∗ ＿b＿ ∼c∼ 'd' [e] (https://f) &lt;https://g|h&gt; ml.p5_x");
  }

  @ParameterizedTest
  @CsvSource({
    "here,<!here>",
    "channel,<!channel>",
    "U012AB3CD,<@U012AB3CD>",
    "W012AB3CD,<@W012AB3CD>",
    "S012AB3CD,<!subteam^S012AB3CD>"
  })
  void onlyAMessageThatPagesHasTheMention(String mention, String markup) {
    var slack = new Slack(mention);
    Alert page = alert("Why.");
    Document message = message(slack, List.of(page));
    assertThat(
            List.of(
                message.text("text"), message.children("blocks").get(0).child("text").text("text")))
        .allMatch(text -> text.startsWith(markup + " *[CRITICAL]"));
    var end =
        new Alert("end", page.scope(), page.time(), Alert.State.RESOLVED, false, page.finding());
    Alert warning = page.with(page.finding().at(Severity.WARNING));
    Alert acknowledged =
        page.with(new Handling(Attention.PAGE, HoldReason.ACKNOWLEDGED, null, false, null));
    assertThat(List.of(List.of(end), List.of(page, end), List.of(warning), List.of(acknowledged)))
        .noneMatch(alerts -> Json.write(message(slack, alerts).fields()).contains("<"));
  }

  @Test
  void ofSixAlertsOneIsInFullAndTheOthersAreAList() {
    IntFunction<Alert[]> alerts =
        count -> IntStream.range(0, count).mapToObj(n -> alert("Why " + n)).toArray(Alert[]::new);
    assertThat(blocks(alerts.apply(5))).hasSize(19);
    assertThat(blocks(alerts.apply(6)))
        .hasSize(4)
        .last()
        .asString()
        .startsWith("And 5 more alerts:\n[CRITICAL] Down (")
        .hasLineCount(6);
  }

  @Test
  void severalAlertsThatAreTooLongDoNotFitAndOneIsCutButKeepsItsSteps() {
    Alert longer = alert("A line & more.\n".repeat(1000), "Run:\naws a");
    assertThat(message(new Slack(null), List.of(longer, alert("Too.")))).isNull();
    assertThat(message(new Slack("here"), List.of(longer)).text("text"))
        .hasSizeBetween(7000, 8000)
        .contains("A line &amp; more.\n1. Run:\n```aws a```\nThe rest does not fit here.");
    assertThat(blocks(alert("Why.", Collections.nCopies(60, "Wait.").toArray(String[]::new))))
        .hasSize(50)
        .contains("Why.");
  }

  @Test
  void longTextIsCutBetweenLinesAndNeverInsideAnEntityOrACharacter() {
    String line = "x".repeat(2999);
    assertThat(blocks(alert("a\n" + line))).containsSequence("a", line);
    assertThat(blocks(alert(line + "&y"))).containsSequence(line, "&amp;y");
    assertThat(blocks(alert(line + "😀"))).containsSequence(line, "😀");
    assertThat(blocks(alert(line + "y&"))).containsSequence(line + "y", "&amp;");
  }
}
