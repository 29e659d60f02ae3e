package io.hpmon.delivery.route.service;

import io.hpmon.delivery.Headline;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays out alerts for a chat, as plain text that each service then marks up in its own way. */
record ChatMessage(ZoneId zone, Predicate<String> canShowCommand) {
  /** With more alerts than this, each gets one line. */
  private static final int MAX_IN_FULL = 5;

  private static final int MAX_HEADLINE = 250;
  private static final int SHORT_SUMMARY = 500;
  private static final String CUT =
      "The rest does not fit here. Read it in the mail or in hpmon history.";

  enum Style {
    /** It begins an alert. */
    HEADLINE,
    TEXT,
    COMMAND,
    FOOTER
  }

  /** Only a part of the style {@code TEXT} has line breaks. */
  record Part(Style style, String text, Alert alert) {}

  /** Empty if several alerts do not fit in one message. A single alert is cut until it fits. */
  Optional<List<Part>> fitted(List<Alert> alerts, Predicate<List<Part>> fits) {
    if (alerts.size() > 1) {
      // A long text would leave the list no room, and so turn one message into many.
      return Stream.of(Integer.MAX_VALUE, SHORT_SUMMARY)
          .map(length -> ofSeveral(alerts, length))
          .filter(fits)
          .findFirst();
    }
    Alert alert = alerts.get(0);
    int length = alert.finding().summary().length();
    int steps = alert.finding().nextSteps().size();
    List<Part> parts = ofOne(alert, length, steps);
    // What to do matters more than the end of a long text, so the steps are cut last.
    while ((length > 0 || steps > 0) && !fits.test(parts)) {
      if (length > SHORT_SUMMARY || steps == 0) {
        length = length * 9 / 10;
      } else {
        steps--;
      }
      parts = ofOne(alert, length, steps);
    }
    return Optional.of(parts);
  }

  /** {@code length} limits the summary of the alert that heads a list. */
  private List<Part> ofSeveral(List<Alert> alerts, int length) {
    if (alerts.size() <= MAX_IN_FULL) {
      return alerts.stream().flatMap(alert -> inFull(alert).stream()).toList();
    }
    Alert main = Headline.mostImportant(alerts);
    String others =
        alerts.stream()
            .filter(alert -> !alert.id().equals(main.id()))
            .map(alert -> "\n" + Headline.of(alert) + " (" + alert.scopeLabel() + ")")
            .collect(Collectors.joining());
    var parts = new ArrayList<>(ofOne(main, length, main.finding().nextSteps().size()));
    parts.add(new Part(Style.TEXT, "And " + (alerts.size() - 1) + " more alerts:" + others, main));
    return parts;
  }

  private List<Part> inFull(Alert alert) {
    return ofOne(alert, Integer.MAX_VALUE, alert.finding().nextSteps().size());
  }

  /** With at most {@code length} chars of its summary, and its first {@code steps} steps. */
  private List<Part> ofOne(Alert alert, int length, int steps) {
    Finding finding = alert.finding();
    var parts = new ArrayList<Part>();
    parts.add(new Part(Style.HEADLINE, Headline.of(List.of(alert), MAX_HEADLINE), alert));
    parts.add(new Part(Style.TEXT, start(finding.summary(), length), alert));
    for (int index = 0; index < steps; index++) {
      String[] step = finding.nextSteps().get(index).split("\n", 2);
      boolean hidden = step.length > 1 && !canShowCommand.test(step[1]);
      parts.add(
          new Part(
              Style.TEXT,
              (index + 1) + ". " + step[0] + (hidden ? " (see the mail for the command)" : ""),
              alert));
      if (step.length > 1 && !hidden) {
        parts.add(new Part(Style.COMMAND, step[1], alert));
      }
    }
    if (length < finding.summary().length() || steps < finding.nextSteps().size()) {
      parts.add(new Part(Style.TEXT, CUT, alert));
    }
    String footer =
        String.join(
            ", ", alert.scopeLabel(), Words.when(alert.time(), zone), finding.type().label());
    parts.add(new Part(Style.FOOTER, footer, alert));
    parts.removeIf(part -> part.text().isBlank());
    return parts;
  }

  /** Cuts at a line break, unless that would lose most of what fits. */
  private static String start(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int lineEnd = text.lastIndexOf('\n', length);
    return lineEnd > length / 2 ? text.substring(0, lineEnd) : Text.clip(text, Math.max(4, length));
  }
}
