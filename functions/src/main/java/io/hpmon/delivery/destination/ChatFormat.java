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
record ChatFormat(ZoneId zone) {
  private static final int MAX_TITLE = 250;
  private static final int MAX_DESCRIPTION = 8000;
  private static final int MAX_STEP = 350;

  Message message(List<Alert> alerts) {
    Alert main = Headline.mostImportant(alerts);
    boolean oneThread = alerts.stream().allMatch(alert -> thread(alert).equals(thread(main)));
    List<String> steps = main.finding().nextSteps().stream().map(ChatFormat::step).toList();
    var content =
        new Fields()
            .put("textType", "client-markdown")
            .put("title", Text.clip(escapeMarkup(Headline.of(alerts, MAX_TITLE)), MAX_TITLE))
            .put("description", description(alerts))
            .put("nextSteps", oneThread ? steps : null);
    boolean threaded = oneThread && main.finding().type() != AlertType.MONITOR_DIGEST;
    var notification =
        new Fields()
            .put("version", "1.0")
            .put("source", "custom")
            .put("id", main.id())
            .put("content", content.toMap())
            .put("metadata", Map.of("threadId", threaded ? thread(main) : main.id()));
    return Message.forPeople(null, Json.write(notification.toMap()), alerts);
  }

  /** The id of the alert's incident. With triage off there is none, so the resource is used. */
  private static String thread(Alert alert) {
    Incident incident = alert.incident();
    return incident == null ? Text.hash(alert.finding().subject()) : incident.id();
  }

  /** The full texts if they fit, else the titles, else only the names of the resources. */
  private String description(List<Alert> alerts) {
    String full = join(alerts, "\n\n", alert -> paragraph(alert, alerts.size() > 1));
    if (alerts.size() == 1 || full.length() <= MAX_DESCRIPTION) {
      return Text.clip(full, MAX_DESCRIPTION);
    }
    String titles = join(alerts, "\n", Headline::of);
    if (titles.length() <= MAX_DESCRIPTION) {
      return titles;
    }
    String intro =
        alerts.size()
            + " alerts, too many to show here: see the mail or hpmon history. They are about ";
    return Text.clip(
        intro + join(alerts, ", ", alert -> Text.line(alert.finding().name())), MAX_DESCRIPTION);
  }

  private String paragraph(Alert alert, boolean withHeadline) {
    // The type tells the reader which runbook to open.
    String footer =
        String.join(
            ", ",
            alert.scopeLabel(),
            Words.when(alert.time(), zone),
            alert.finding().type().label());
    return (withHeadline ? Headline.of(alert) + "\n" : "")
        + alert.finding().summary()
        + "\n"
        + footer;
  }

  private static String join(List<Alert> alerts, String separator, Function<Alert, String> text) {
    return escapeMarkup(
        alerts.stream().map(text).distinct().collect(Collectors.joining(separator)));
  }

  private static String step(String step) {
    String[] parts = step.split("\n", 2);
    String advice = Text.clip(escapeMarkup(parts[0]), MAX_STEP);
    if (parts.length == 1) {
      return advice;
    }
    // A command that is cut short or escaped would not be safe to paste.
    String withCommand = advice + " `" + parts[1] + "`";
    return withCommand.length() <= MAX_STEP && escapeMarkup(parts[1]).equals(parts[1])
        ? withCommand
        : Text.clip(advice + " (see the mail for the command)", MAX_STEP);
  }

  /**
   * Replaces characters that Slack or Teams reads as a mention, link or markup with similar ones.
   */
  private static String escapeMarkup(String text) {
    return ChatMarkup.withoutStyles(text)
        .replace("->", "→")
        .replace('<', '‹')
        .replace('>', '›')
        .replaceAll("&(?=#?\\w+;)", "＆");
  }
}
