package io.hpmon.delivery.route.service;

import io.hpmon.delivery.destination.ChatMarkup;
import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.support.Document;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Slack's incoming webhooks. The blocks are {@code mrkdwn}, because plain text loses its line
 * breaks. {@code text} says the same, for notifications and for services that ignore blocks.
 */
record Slack(@Nullable String mention) implements ChatService {
  private static final int MAX_BLOCKS = 50;
  private static final int MAX_SECTION = 3000;

  /** Slack is reported to refuse blocks from about 11,000 characters in all. */
  private static final int MAX_MESSAGE = 8000;

  private static final String CODE = "```";

  @Override
  public Map<String, Object> message(List<ChatMessage.Part> parts, List<Alert> alerts) {
    var blocks = new ArrayList<Object>();
    var whole = new StringJoiner("\n");
    String prefix = mention != null && pages(alerts) ? mentionOf(mention) + " " : "";
    for (ChatMessage.Part part : parts) {
      String text = prefix + markedUp(part);
      prefix = "";
      if (part.style() == ChatMessage.Style.HEADLINE && !blocks.isEmpty()) {
        blocks.add(Map.of("type", "divider"));
        whole.add("");
      }
      whole.add(text);
      if (part.style() == ChatMessage.Style.FOOTER) {
        blocks.add(Map.of("type", "context", "elements", List.of(mrkdwn(text))));
      } else {
        sections(text)
            .forEach(section -> blocks.add(Map.of("type", "section", "text", mrkdwn(section))));
      }
    }
    return new Fields()
        .put("text", whole.toString())
        .put("unfurl_links", false)
        .put("blocks", blocks)
        .toMap();
  }

  @Override
  public boolean fits(Map<String, Object> message) {
    var document = new Document(message);
    return document.require("text").length() <= MAX_MESSAGE
        && document.children("blocks").size() <= MAX_BLOCKS;
  }

  @Override
  public boolean canShow(String command) {
    return !command.contains("`") && escaped(command).length() + 2 * CODE.length() <= MAX_SECTION;
  }

  /** Only the latest alert of each key counts, so a page that is already over mentions nobody. */
  private static boolean pages(List<Alert> alerts) {
    var latest = new HashMap<String, Alert>();
    alerts.forEach(alert -> latest.put(alert.key(), alert));
    return latest.values().stream().anyMatch(Alert::wakes);
  }

  private static String mentionOf(String who) {
    return switch (who.charAt(0)) {
      case 'U', 'W' -> "<@" + who + ">";
      case 'S' -> "<!subteam^" + who + ">";
      default -> "<!" + who + ">";
    };
  }

  private static String markedUp(ChatMessage.Part part) {
    String plain = escaped(ChatMarkup.withoutStyles(part.text()));
    return switch (part.style()) {
      case HEADLINE -> "*" + plain.strip() + "*";
      case TEXT, FOOTER -> plain;
      case COMMAND -> CODE + escaped(part.text()) + CODE;
    };
  }

  /** As many sections as the text needs, cut at line breaks where possible. */
  private static List<String> sections(String text) {
    var sections = new ArrayList<String>();
    for (String rest = text; !rest.isBlank(); ) {
      int end = rest.length();
      if (end > MAX_SECTION) {
        end = rest.lastIndexOf('\n', MAX_SECTION);
        end = end > 0 ? end : safeCut(rest, MAX_SECTION);
      }
      sections.add(rest.substring(0, end));
      rest = rest.substring(end).replaceFirst("^\n+", "");
    }
    sections.removeIf(String::isBlank);
    return sections;
  }

  /** The last index up to {@code limit} that splits neither an HTML entity nor a surrogate pair. */
  private static int safeCut(String text, int limit) {
    int entity = text.lastIndexOf('&', limit - 1);
    return entity >= 0 && text.indexOf(';', entity) >= limit
        ? entity
        : Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit;
  }

  /**
   * With {@code verbatim}, Slack does not look for the names of channels and people in the text.
   */
  private static Map<String, Object> mrkdwn(String text) {
    return Map.of("type", "mrkdwn", "verbatim", true, "text", text);
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
