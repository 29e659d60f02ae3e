package io.hpmon.delivery.destination;

import static io.hpmon.model.Severity.CRITICAL;
import static io.hpmon.model.Severity.INFO;
import static io.hpmon.testing.Samples.firing;
import static io.hpmon.testing.Samples.resolved;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.Samples;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChatFormatTest {
  private static Document chat(List<Alert> alerts) {
    return Json.parse(new ChatFormat(ZoneOffset.UTC).message(alerts).body());
  }

  private static String thread(Alert... alerts) {
    return chat(List.of(alerts)).child("metadata").text("threadId");
  }

  private static String description(List<Alert> alerts) {
    return chat(alerts).child("content").text("description");
  }

  private static List<Alert> many(int count) {
    return IntStream.range(0, count).mapToObj(index -> firing("q" + index, CRITICAL)).toList();
  }

  @Test
  void aChatMessageIsACustomNotification() {
    Document notification = chat(List.of(firing("vision", CRITICAL)));
    assertThat(notification.fields())
        .containsEntry("version", "1.0")
        .containsEntry("source", "custom");
    assertThat(notification.child("content").fields())
        .isEqualTo(
            Map.of(
                "textType",
                "client-markdown",
                "title",
                "[CRITICAL] Quota vision needs a look",
                "description",
                "It does.\n111122223333/us-west-2, Mon 1 Mar 09:00 UTC, compute-quota.failed",
                "nextSteps",
                List.of("Look: `aws look`")));
  }

  @Test
  void aResourceHasOneThreadAndAMixedMessageItsOwn() {
    assertThat(thread(firing("a", CRITICAL)))
        .isEqualTo(thread(resolved("a", CRITICAL), firing("a", INFO)))
        .isNotEqualTo(thread(firing("b", CRITICAL)))
        .isNotEqualTo(thread(firing("a", CRITICAL), firing("b", INFO)));
    assertThat(chat(many(2)).child("content").fields()).doesNotContainKey("nextSteps");
  }

  @Test
  void textCannotMentionLinkOrFormat() {
    assertThat(
            description(
                List.of(
                    Samples.saying(
                        "a",
                        "<!channel> @here <at>x</at> &lt;!here&gt; [go](http://x) *b* _i_ ~s~ `c`"
                            + " a_b 1 -> 2"))))
        .startsWith(
            "‹!channel› ＠here ‹at›x‹/at› ＆lt;!here＆gt; [go] (http://x) ∗b∗ ＿i＿ ∼s∼ 'c' a_b 1 →"
                + " 2\n");
  }

  @Test
  void eachAlertGetsLessTextAsTheirNumberGrows() {
    assertThat(description(many(3))).contains("[CRITICAL] Quota q2 needs a look\nIt does.");
    assertThat(description(many(200)))
        .contains("[CRITICAL] Quota q199 needs a look")
        .doesNotContain("It does.");
    assertThat(description(many(1000))).startsWith("1000 alerts").endsWith("q999");
    assertThat(description(many(3000))).hasSize(8000);
    assertThat(description(List.of(Samples.saying("a", "x".repeat(9000)))))
        .hasSize(8000)
        .startsWith("xxx");
  }

  @Test
  void aCommandIsGivenWholeOrNotAtAll() {
    List<String> steps = List.of("Plain.", "Long:\naws " + "x".repeat(400), "Odd:\naws '`rm`'");
    Finding finding = Samples.finding("a", INFO).reworded("t".repeat(300), "s", steps, Map.of());
    Document content =
        chat(List.of(Samples.alert("a", Alert.State.NOTICE, finding))).child("content");
    assertThat(content.text("title")).hasSize(250);
    assertThat(content.fields())
        .containsEntry(
            "nextSteps",
            List.of(
                "Plain.",
                "Long: (see the mail for the command)",
                "Odd: (see the mail for the command)"));
  }
}
