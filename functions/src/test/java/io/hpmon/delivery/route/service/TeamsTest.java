package io.hpmon.delivery.route.service;

import static io.hpmon.delivery.route.service.SlackTest.alert;
import static io.hpmon.delivery.route.service.SlackTest.message;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class TeamsTest {
  private static List<Document> runs(Alert alert) {
    Document message = message(new Teams(), List.of(alert));
    Document attachment = message.children("attachments").get(0);
    assertThat(message.text("type")).isEqualTo("message");
    assertThat(attachment.text("contentType")).isEqualTo("application/vnd.microsoft.card.adaptive");
    List<Document> body = attachment.child("content").children("body");
    assertThat(body).extracting(block -> block.text("type")).containsOnly("RichTextBlock");
    return body.stream().flatMap(block -> block.children("inlines").stream()).toList();
  }

  @Test
  void eachLineIsARunOfPlainTextInWhichNoFunctionIsEvaluated() {
    assertThat(
            runs(
                alert(
                    "**a** [b](https://c)\n\n{{{DATE(2027-03-01T09:00:00Z)}}",
                    "Run:\naws `a`",
                    "Run:\necho {{a}}")))
        .extracting(run -> run.text("text"))
        .startsWith(
            "[CRITICAL] Down",
            "**a** [b](https://c)",
            "{ { {DATE(2027-03-01T09:00:00Z)}}",
            "1. Run:",
            "aws `a`",
            "2. Run: (see the mail for the command)")
        .hasSize(7);
  }

  @Test
  void theHeadlineHasTheColorOfTheNews() {
    Alert page = alert("Why.");
    var end =
        new Alert("end", page.scope(), page.time(), Alert.State.RESOLVED, false, page.finding());
    assertThat(List.of(page, page.with(page.finding().at(Severity.WARNING)), end))
        .extracting(alert -> runs(alert).get(0).text("color"))
        .containsExactly("attention", "warning", "good");
  }

  @Test
  void aLongAlertIsCutByItsBytesAndKeepsItsSteps() {
    Alert longer = alert("語語語\n".repeat(5000), "Wait.");
    assertThat(Text.bytes(Json.write(message(new Teams(), List.of(longer)).fields())))
        .isBetween(17_000, 20_000);
    assertThat(runs(longer))
        .extracting(run -> run.text("text"))
        .contains("1. Wait.")
        .anyMatch(text -> text.startsWith("The rest does not fit"));
  }

  @Test
  void stepsThatDoNotFitAreCutFromTheLastAndTheSummaryStays() {
    String step = "語".repeat(2500);
    assertThat(runs(alert("Why.", step, step, step)))
        .extracting(run -> run.text("text"))
        .contains("Why.", "1. " + step, "2. " + step)
        .noneMatch(text -> text.startsWith("3. "))
        .anyMatch(text -> text.startsWith("The rest does not fit"));
  }
}
