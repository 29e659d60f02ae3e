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

/** Alerts as plain text. Lines are left whole, so that a phone wraps them and commands paste. */
public final class MailFormat {
  /**
   * With more alerts than this, each gets one entry in a list and only the first of each type is
   * spelt out.
   */
  private static final int IN_FULL = 20;

  private static final String RULE = "\n\n----------------------------------------\n\n";

  private final ZoneId zone;

  public MailFormat(ZoneId zone) {
    this.zone = zone;
  }

  public Message message(List<Alert> alerts) {
    return Message.forPeople(subject(alerts), body(alerts), alerts);
  }

  private static String subject(List<Alert> alerts) {
    var ascii = new StringBuilder();
    Headline.of(alerts, 99)
        .codePoints()
        .forEach(point -> ascii.append(point >= ' ' && point <= '~' ? (char) point : '?'));
    return ascii.toString();
  }

  private String body(List<Alert> alerts) {
    if (alerts.size() == 1) {
      return full(alerts.get(0));
    }
    boolean many = alerts.size() > IN_FULL;
    boolean manyScopes = alerts.stream().map(Alert::scope).distinct().count() > 1;
    var list = new StringBuilder(alerts.size() + " alerts:");
    var spelt = new ArrayList<String>();
    var kinds = new HashSet<String>();
    // What the subject speaks of comes first.
    String lead = Headline.lead(alerts).key();
    for (Alert alert :
        alerts.stream().sorted(Comparator.comparing(one -> !one.key().equals(lead))).toList()) {
      list.append("\n- ").append(Headline.of(alert));
      if (manyScopes) {
        list.append(" (").append(alert.scopeLabel()).append(')');
      }
      if (kinds.add(alert.finding().type() + " " + alert.state() + " " + alert.severity())
          || !(many || alert.burst())) {
        spelt.add(full(alert));
      } else {
        if (many) {
          cause(alert).ifPresent(cause -> list.append("\n  ").append(cause));
        } else {
          // The steps of a burst are the same for each.
          list.append('\n').append(alert.finding().summary().indent(2).stripTrailing());
        }
        list.append("\n  Alert ").append(alert.id());
      }
    }
    if (many) {
      Instant first = Collections.min(alerts.stream().map(Alert::time).toList());
      list.append(
              "\n\n"
                  + "The first of each kind follows in full. For the others, run: hpmon history"
                  + " --output json --since ")
          .append(LocalDate.ofInstant(first, ZoneOffset.UTC));
    }
    return list + RULE + String.join(RULE, spelt);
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
    var text =
        new StringBuilder(Headline.of(alert))
            .append("\n\n")
            .append(finding.summary())
            .append("\n\n");
    if (!finding.nextSteps().isEmpty()) {
      text.append("What to do\n");
      int number = 1;
      for (String step : finding.nextSteps()) {
        text.append("  ")
            .append(number++)
            .append(". ")
            .append(step.replace("\n", "\n     "))
            .append('\n');
      }
      text.append('\n');
    }
    return text
        + "Seen:    "
        + Words.when(alert.time(), zone)
        + "\nWhere:   account "
        + alert.scope().account()
        + (alert.accountName() == null ? "" : " (" + Text.line(alert.accountName()) + ")")
        + ", "
        + alert.scope().region()
        + (finding.subject().equals(alert.scope().id())
            ? ""
            : "\nARN:     " + Text.line(finding.subject()))
        + "\nAlert:   "
        + finding.type().label()
        + " "
        + alert.id()
        + "\nConsole: "
        + alert.link();
  }
}
