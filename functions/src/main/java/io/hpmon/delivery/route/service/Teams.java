package io.hpmon.delivery.route.service;

import io.hpmon.delivery.Headline;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Fields;
import io.hpmon.model.Text;
import io.hpmon.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A webhook of Microsoft Teams Workflows, which posts an Adaptive Card. All text is in {@code
 * TextRun}s, which have no Markdown, so text from AWS or users stays text.
 */
record Teams() implements ChatService {
  /**
   * Teams takes about 28 KB. The workflow answers 202 before it posts, so a larger card would be
   * lost without an error. That is why the margin is wide.
   */
  private static final int MAX_BYTES = 20_000;

  /** It begins a function such as DATE, which Teams would replace with its value. */
  private static final String FUNCTION = "{{";

  @Override
  public Map<String, Object> message(List<ChatMessage.Part> parts, List<Alert> alerts) {
    var body = new ArrayList<Object>();
    for (ChatMessage.Part part : parts) {
      // A line break inside a TextRun is not shown by every client, so each line is a block.
      boolean beginsParagraph = true;
      for (String line : part.text().lines().toList()) {
        if (!line.isBlank()) {
          boolean divides = part.style() == ChatMessage.Style.HEADLINE && !body.isEmpty();
          body.add(
              new Fields()
                  .put("type", "RichTextBlock")
                  .put("spacing", divides ? "large" : beginsParagraph ? "small" : "none")
                  .put("separator", divides ? true : null)
                  .put("inlines", List.of(run(part, line)))
                  .toMap());
        }
        beginsParagraph = line.isBlank();
      }
    }
    String link = Headline.mostImportant(alerts).link();
    var card =
        new Fields()
            .put("type", "AdaptiveCard")
            .put("$schema", "http://adaptivecards.io/schemas/adaptive-card.json")
            .put("version", "1.2")
            .put("body", body)
            .put(
                "actions",
                List.of(
                    Map.of("type", "Action.OpenUrl", "title", "SageMaker console", "url", link)));
    var attachment =
        Map.of("contentType", "application/vnd.microsoft.card.adaptive", "content", card.toMap());
    return Map.of("type", "message", "attachments", List.of(attachment));
  }

  @Override
  public boolean fits(Map<String, Object> message) {
    return Text.bytes(Json.write(message)) <= MAX_BYTES;
  }

  @Override
  public boolean canShow(String command) {
    return !command.contains(FUNCTION);
  }

  /** A workflow may post 25 cards in 5 minutes. */
  @Override
  public int callsPerPoll() {
    return 5;
  }

  @Override
  public boolean countsFailedCalls() {
    return false;
  }

  private static Map<String, Object> run(ChatMessage.Part part, String line) {
    var run = new Fields().put("type", "TextRun").put("text", line.replaceAll("\\{(?=\\{)", "{ "));
    Fields styled =
        switch (part.style()) {
          case HEADLINE ->
              run.put("weight", "bolder").put("size", "medium").put("color", color(part.alert()));
          case TEXT -> run;
          case COMMAND -> run.put("fontType", "monospace");
          case FOOTER -> run.put("size", "small").put("isSubtle", true);
        };
    return styled.toMap();
  }

  private static String color(Alert alert) {
    if (alert.state() == Alert.State.RESOLVED
        || alert.finding().type() == AlertType.MONITOR_DIGEST) {
      return alert.recovered() ? "good" : "default";
    }
    return switch (alert.severity()) {
      case CRITICAL -> "attention";
      case WARNING -> "warning";
      case INFO -> "default";
    };
  }
}
