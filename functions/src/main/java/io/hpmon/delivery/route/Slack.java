package io.hpmon.delivery.route;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Headline;
import io.hpmon.delivery.destination.Bursts;
import io.hpmon.delivery.destination.Grouping;
import io.hpmon.model.Alert;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Slack's incoming webhooks. Alerts are grouped as for mail, and sent as plain-text blocks. */
record Slack() implements RouteService {
  private static final int MAX_BLOCKS = 50;
  private static final int MAX_SECTION = 3000;

  /** Nobody reads a longer message in a channel. */
  private static final int MAX_TEXT = 12_000;

  /** With more alerts than this, each gets one line. */
  private static final int MAX_IN_FULL = 5;

  @Override
  public List<List<Envelope>> group(List<Envelope> waiting) {
    return Grouping.forPeople(waiting);
  }

  @Override
  public List<Envelope> due(List<Envelope> waiting, Instant now) {
    return Bursts.due(waiting, now);
  }

  @Override
  public List<Object> bodies(List<Entry> entries, Instant now, ZoneId zone) {
    List<Alert> alerts = entries.stream().map(Entry::alert).toList();
    var blocks = new ArrayList<Object>();
    if (alerts.size() > MAX_IN_FULL) {
      String list =
          alerts.stream()
              .map(alert -> Headline.of(alert) + " (" + alert.scopeLabel() + ")")
              .collect(Collectors.joining("\n"));
      if (list.length() > MAX_TEXT) {
        return List.of();
      }
      addText(blocks, list + "\n\nThe most important:");
    }
    for (Alert alert :
        alerts.size() > MAX_IN_FULL ? List.of(Headline.mostImportant(alerts)) : alerts) {
      addAlert(blocks, alert, zone);
    }
    if (alerts.size() > 1 && blocks.size() > MAX_BLOCKS) {
      return List.of();
    }
    String title = escaped(Headline.of(alerts, 250));
    List<Object> shown = blocks.stream().limit(MAX_BLOCKS).toList();
    return List.of(Map.of("text", title, "mrkdwn", false, "blocks", shown));
  }

  @Override
  public boolean keepsOpen() {
    return false;
  }

  @Override
  public Duration gap() {
    return Duration.ofSeconds(1);
  }

  private static void addAlert(List<Object> blocks, Alert alert, ZoneId zone) {
    if (!blocks.isEmpty()) {
      blocks.add(Map.of("type", "divider"));
    }
    addText(blocks, Headline.of(alert) + "\n" + Text.clip(alert.finding().summary(), MAX_TEXT));
    int number = 1;
    for (String step : alert.finding().nextSteps()) {
      String[] parts = step.split("\n", 2);
      addText(blocks, number++ + ". " + parts[0]);
      if (parts.length > 1) {
        addCommand(blocks, parts[1]);
      }
    }
    String when = Words.when(alert.time(), zone);
    String footer =
        String.join(", ", escaped(alert.scopeLabel()), when, alert.finding().type().label());
    blocks.add(Map.of("type", "context", "elements", List.of(plain(footer))));
  }

  private static void addCommand(List<Object> blocks, String command) {
    String code = "```" + escaped(command) + "```";
    if (command.contains("`") || code.length() > MAX_SECTION) {
      addText(blocks, command);
    } else {
      var markdown = Map.of("type", "mrkdwn", "verbatim", true, "text", code);
      blocks.add(Map.of("type", "section", "text", markdown));
    }
  }

  /** Adds as many sections as the text needs, and cuts it at line breaks where possible. */
  private static void addText(List<Object> blocks, String text) {
    for (String rest = escaped(text); !rest.isBlank(); ) {
      int end = rest.length();
      if (end > MAX_SECTION) {
        end = rest.lastIndexOf('\n', MAX_SECTION);
        end = end > 0 ? end : safeCut(rest, MAX_SECTION);
      }
      blocks.add(Map.of("type", "section", "text", plain(rest.substring(0, end))));
      rest = rest.substring(end).replaceFirst("^\n+", "");
    }
  }

  /** The last index up to {@code limit} that splits neither an HTML entity nor a surrogate pair. */
  private static int safeCut(String text, int limit) {
    int entity = text.lastIndexOf('&', limit - 1);
    return entity >= 0 && text.indexOf(';', entity) >= limit
        ? entity
        : Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit;
  }

  private static Map<String, Object> plain(String text) {
    return Map.of("type", "plain_text", "emoji", false, "text", text);
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
