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

/**
 * Slack's incoming webhooks. Alerts are grouped as for mail, in blocks that Slack does not format.
 */
record Slack() implements RouteService {
  private static final int MAX_BLOCKS = 50;
  private static final int MAX_SECTION = 3000;

  /** More than anyone reads in a channel. */
  private static final int MAX_TEXT = 12_000;

  /** With more alerts than this, each gets one line. */
  private static final int IN_FULL = 5;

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
    if (alerts.size() > IN_FULL) {
      String list =
          alerts.stream()
              .map(alert -> Headline.of(alert) + " (" + alert.scopeLabel() + ")")
              .collect(Collectors.joining("\n"));
      if (list.length() > MAX_TEXT) {
        return List.of();
      }
      say(blocks, list + "\n\nThe most important:");
    }
    for (Alert alert : alerts.size() > IN_FULL ? List.of(Headline.lead(alerts)) : alerts) {
      spellOut(blocks, alert, zone);
    }
    if (alerts.size() > 1 && blocks.size() > MAX_BLOCKS) {
      return List.of();
    }
    return List.of(
        Map.of(
            "text",
            escaped(Headline.of(alerts, 250)),
            "mrkdwn",
            false,
            "blocks",
            blocks.stream().limit(MAX_BLOCKS).toList()));
  }

  @Override
  public boolean keepsOpen() {
    return false;
  }

  @Override
  public Duration gap() {
    return Duration.ofSeconds(1);
  }

  private static void spellOut(List<Object> blocks, Alert alert, ZoneId zone) {
    if (!blocks.isEmpty()) {
      blocks.add(Map.of("type", "divider"));
    }
    say(blocks, Headline.of(alert) + "\n" + Text.clip(alert.finding().summary(), MAX_TEXT));
    int number = 1;
    for (String step : alert.finding().nextSteps()) {
      String[] parts = step.split("\n", 2);
      say(blocks, number++ + ". " + parts[0]);
      String code = parts.length == 1 ? "" : "```" + escaped(parts[1]) + "```";
      if (parts.length > 1 && !parts[1].contains("`") && code.length() <= MAX_SECTION) {
        blocks.add(
            Map.of(
                "type",
                "section",
                "text",
                Map.of("type", "mrkdwn", "verbatim", true, "text", code)));
      } else if (parts.length > 1) {
        say(blocks, parts[1]);
      }
    }
    blocks.add(
        Map.of(
            "type",
            "context",
            "elements",
            List.of(
                plain(
                    escaped(alert.scopeLabel())
                        + ", "
                        + Words.when(alert.time(), zone)
                        + ", "
                        + alert.finding().type().label()))));
  }

  /** In as many sections as it takes, cut between lines where they are short enough. */
  private static void say(List<Object> blocks, String text) {
    for (String rest = escaped(text); !rest.isBlank(); ) {
      int end = rest.length();
      if (end > MAX_SECTION) {
        end = rest.lastIndexOf('\n', MAX_SECTION);
        end = end > 0 ? end : unsplit(rest, MAX_SECTION);
      }
      blocks.add(Map.of("type", "section", "text", plain(rest.substring(0, end))));
      rest = rest.substring(end).replaceFirst("^\n+", "");
    }
  }

  /** The last place up to {@code limit} that is inside neither an entity nor a character. */
  private static int unsplit(String text, int limit) {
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
