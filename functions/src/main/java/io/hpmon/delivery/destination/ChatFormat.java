package io.hpmon.delivery.destination;

import io.hpmon.delivery.Headline;
import io.hpmon.delivery.Message;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Fields;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.triage.Incident;
import io.hpmon.support.Json;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Alerts as custom notifications of Amazon Q Developer in chat applications. */
final class ChatFormat {
  private static final int MAX_TITLE = 250;
  private static final int MAX_DESCRIPTION = 8000;
  private static final int MAX_STEP = 350;

  private final ZoneId zone;

  ChatFormat(ZoneId zone) {
    this.zone = zone;
  }

  Message message(List<Alert> alerts) {
    Alert lead = Headline.lead(alerts);
    boolean oneResource = alerts.stream().allMatch(alert -> thread(alert).equals(thread(lead)));
    var content =
        new Fields()
            .put("textType", "client-markdown")
            .put("title", Text.clip(defuse(Headline.of(alerts, MAX_TITLE)), MAX_TITLE))
            .put("description", description(alerts))
            .put(
                "nextSteps",
                oneResource
                    ? lead.finding().nextSteps().stream().map(ChatFormat::step).toList()
                    : null);
    boolean threaded = oneResource && lead.finding().type() != AlertType.MONITOR_DIGEST;
    var notification =
        new Fields()
            .put("version", "1.0")
            .put("source", "custom")
            .put("id", lead.id())
            .put("content", content.toMap())
            .put("metadata", Map.of("threadId", threaded ? thread(lead) : lead.id()));
    return Message.forPeople(null, Json.write(notification.toMap()), alerts);
  }

  /** Its incident's, or with triage off its resource's. */
  private static String thread(Alert alert) {
    Incident incident = alert.incident();
    return incident == null ? Text.hash(alert.finding().subject()) : incident.id();
  }

  /** As much as fits: everything, else the titles, else the names. */
  private String description(List<Alert> alerts) {
    String full =
        join(
            alerts,
            "\n\n",
            alert ->
                (alerts.size() == 1 ? "" : Headline.of(alert) + "\n")
                    + alert.finding().summary()
                    + "\n"
                    + alert.scopeLabel()
                    + ", "
                    + Words.when(alert.time(), zone));
    if (alerts.size() == 1 || full.length() <= MAX_DESCRIPTION) {
      return Text.clip(full, MAX_DESCRIPTION);
    }
    String titles = join(alerts, "\n", Headline::of);
    if (titles.length() <= MAX_DESCRIPTION) {
      return titles;
    }
    String intro =
        alerts.size()
            + " alerts, too many to show here: see the mail or hpmon history. They concern ";
    return Text.clip(
        intro + join(alerts, ", ", alert -> Text.line(alert.finding().name())), MAX_DESCRIPTION);
  }

  private static String join(List<Alert> alerts, String separator, Function<Alert, String> text) {
    return defuse(alerts.stream().map(text).distinct().collect(Collectors.joining(separator)));
  }

  private static String step(String step) {
    String[] parts = step.split("\n", 2);
    String advice = Text.clip(defuse(parts[0]), MAX_STEP);
    if (parts.length == 1) {
      return advice;
    }
    // Part of a command, or a defused one, would not be safe to paste.
    String whole = advice + " `" + parts[1] + "`";
    return whole.length() <= MAX_STEP && defuse(parts[1]).equals(parts[1])
        ? whole
        : Text.clip(advice + " (see the mail for the command)", MAX_STEP);
  }

  /** Swaps what Slack or Teams would read as a mention, a link or markup for a look-alike. */
  private static String defuse(String text) {
    return text.replace("->", "→")
        .replace('<', '‹')
        .replace('>', '›')
        .replace('@', '＠')
        .replace('`', '\'')
        .replace('*', '∗')
        .replace('~', '∼')
        .replace("](", "] (")
        .replaceAll("&(?=#?\\w+;)", "＆")
        .replaceAll("(?<![\\p{Alnum}])_|_(?![\\p{Alnum}])", "＿");
  }
}
