package io.hpmon.delivery;

import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.alert.Detail;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** Alerts as plain text. Lines are not wrapped, so they suit a phone and commands can be pasted. */
public final class MailFormat {
  /** With more alerts than this, only the first of each type is written out in full. */
  private static final int MAX_IN_FULL = 20;

  private static final String SEPARATOR = "\n\n----------------------------------------\n\n";

  private final ZoneId zone;

  public MailFormat(ZoneId zone) {
    this.zone = zone;
  }

  public Message message(List<Alert> alerts) {
    return Message.forPeople(subject(alerts), body(alerts), alerts);
  }

  private static String subject(List<Alert> alerts) {
    // SNS accepts a subject of under 100 printable ASCII characters.
    return Headline.of(alerts, 99).replaceAll("[^ -~]", "?");
  }

  private String body(List<Alert> alerts) {
    if (alerts.size() == 1) {
      return full(alerts.get(0));
    }
    boolean many = alerts.size() > MAX_IN_FULL;
    boolean manyScopes = alerts.stream().map(Alert::scope).distinct().count() > 1;
    var list = new StringBuilder(alerts.size() + " alerts:");
    var fullTexts = new ArrayList<String>();
    var kinds = new HashSet<String>();
    // The alert that the subject names comes first.
    String headlineKey = Headline.mostImportant(alerts).key();
    for (Alert alert :
        alerts.stream()
            .sorted(Comparator.comparing(other -> !other.key().equals(headlineKey)))
            .toList()) {
      list.append("\n- ").append(Headline.of(alert));
      if (manyScopes) {
        list.append(" (").append(alert.scopeLabel()).append(')');
      }
      if (kinds.add(alert.finding().type() + " " + alert.state() + " " + alert.severity())
          || !(many || alert.burst())) {
        fullTexts.add(full(alert));
      } else {
        if (many) {
          cause(alert).ifPresent(cause -> list.append("\n  ").append(cause));
        } else {
          // The alerts of a burst have the same next steps, so those are not repeated.
          list.append('\n').append(alert.finding().summary().indent(2).stripTrailing());
        }
        list.append("\n  Alert ").append(alert.id());
      }
    }
    if (many) {
      Instant first = Collections.min(alerts.stream().map(Alert::time).toList());
      list.append("\n\nThe first alert of each type follows in full. To read the others, run: ")
          .append("hpmon history --output json --since ")
          .append(LocalDate.ofInstant(first, ZoneOffset.UTC));
    }
    return list + SEPARATOR + String.join(SEPARATOR, fullTexts);
  }

  private static Optional<String> cause(Alert alert) {
    return Detail.FAILURE_REASON
        .of(alert.finding())
        .or(() -> Detail.NODE_FAULT_REASON.of(alert.finding()))
        .filter(cause -> alert.state() != Alert.State.RESOLVED)
        .map(cause -> Text.clip(Text.line(cause), 200));
  }

  private String full(Alert alert) {
    Finding finding = alert.finding();
    var lines = new ArrayList<>(List.of(Headline.of(alert), "", finding.summary(), ""));
    if (!finding.nextSteps().isEmpty()) {
      lines.add("What to do");
      int number = 1;
      for (String step : finding.nextSteps()) {
        lines.add("  " + number++ + ". " + step.replace("\n", "\n     "));
      }
      lines.add("");
    }
    String name = alert.accountName() == null ? "" : " (" + Text.line(alert.accountName()) + ")";
    lines.add("Seen:    " + Words.when(alert.time(), zone));
    lines.add("Where:   account " + alert.scope().account() + name + ", " + alert.scope().region());
    if (!finding.subject().equals(alert.scope().id())) {
      lines.add("ARN:     " + Text.line(finding.subject()));
    }
    lines.add("Alert:   " + finding.type().label() + " " + alert.id());
    lines.add("Console: " + alert.link());
    return String.join("\n", lines);
  }
}
