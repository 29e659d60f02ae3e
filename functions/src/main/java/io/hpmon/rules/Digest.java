package io.hpmon.rules;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cost.Ledger;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.review.Draft;
import io.hpmon.rules.digest.DigestSections;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One message: what needs a decision, what is open, what was held back, and what lies ahead. */
public final class Digest {
  /** The limit for each section, so that all seven fit in one message in a fleet of any size. */
  private static final int SECTION_BYTES = 12_000;

  private Digest() {}

  /**
   * The digest has the severity of the worst open condition. {@code scheduled} is part of its key,
   * so a retry makes the same alert.
   *
   * @deprecated It leaves out the alerts that triage held back, and last month's cost.
   */
  @Deprecated
  public static Alert of(
      Scope home, List<ScopeState> states, Instant scheduled, Instant now, ZoneId zone) {
    return of(home, states, List.of(), List.of(), scheduled, now, zone);
  }

  /**
   * The digest takes the severity and attributes of the alerts that it sums up, so that it passes
   * the same subscription filters. {@code lastMonth} is empty except in a month's first digest.
   */
  @Internal
  public static Alert of(
      Scope home,
      List<ScopeState> states,
      List<Alert> held,
      List<Ledger.Line> lastMonth,
      Instant scheduled,
      Instant now,
      ZoneId zone) {
    var summedUp = new ArrayList<>(held);
    for (ScopeState state : states) {
      for (OpenCondition open : state.openConditions()) {
        summedUp.add(new Alert("", state.scope(), now, Alert.State.FIRING, false, open.finding()));
      }
    }
    Severity severity = Severity.highest(summedUp.stream().map(Alert::severity));
    var sections = new DigestSections(states, now, zone);
    List<String> decisions = sections.decisions();
    List<String> open = sections.open();
    AlertSubject subject = AlertSubject.of(home).withPart(scheduled.toString());
    var draft =
        new Draft(subject.identity(AlertType.MONITOR_DIGEST, severity, home), home, now, zone);
    draft.title("HyperPod: " + title(decisions.size(), open.size(), held.size()));
    ScopeHead.overdueAmong(states, now).ifPresent(warning -> draft.say(warning).say(""));
    section(draft, "Needs a decision", decisions, "Nothing.");
    String noneOpen = decisions.isEmpty() ? "Nothing is open." : "Nothing else is open.";
    section(draft.say(""), "Open", open, noneOpen);
    if (!held.isEmpty()) {
      Instant oldest = Collections.min(held.stream().map(Alert::time).toList());
      optionalSection(draft, "Held back since " + draft.when(oldest), sections.held(held));
    }
    String noneAhead = (decisions.isEmpty() ? "No" : "No other") + " reservation starts or ends.";
    section(draft.say(""), "Next 14 days", sections.ahead(), noneAhead);
    String noneIdle = "No running reservation has idle instances.";
    section(draft.say(""), "Idle capacity", sections.idle(), noneIdle);
    optionalSection(draft, "Renewals within 57 days", sections.renewals());
    optionalSection(
        draft, "Last month's cost, by the monitor's figures", sections.costs(lastMonth));
    return Alert.notice(home, now, withAudienceOf(draft.build(), summedUp), "", false)
        .inMonitorIncident();
  }

  private static String title(int decisions, int open, int held) {
    var parts = new ArrayList<String>();
    if (decisions > 0) {
      parts.add(Words.count(decisions, "decision") + " to make");
    }
    if (open > 0) {
      parts.add(Words.count(open, decisions > 0 ? "other open condition" : "open condition"));
    }
    if (parts.isEmpty()) {
      parts.add("nothing needs you");
    }
    if (held > 0) {
      parts.add(Words.count(held, "alert") + " held back");
    }
    return String.join(", ", parts);
  }

  private static Finding withAudienceOf(Finding digest, List<Alert> summedUp) {
    var attributes = new TreeMap<>(Alert.attributes(summedUp));
    var audience =
        new Audience(
            take(attributes, "acceleratorType"),
            take(attributes, "cluster"),
            take(attributes, "team"),
            attributes.isEmpty() ? null : attributes);
    return new Finding(
        digest.type(),
        digest.key(),
        digest.subject(),
        digest.name(),
        digest.severity(),
        digest.title(),
        digest.summary(),
        digest.nextSteps(),
        digest.details(),
        audience);
  }

  private static List<String> take(Map<String, List<String>> attributes, String name) {
    return requireNonNullElse(attributes.remove(name), List.of());
  }

  private static void optionalSection(Draft draft, String heading, List<String> rows) {
    if (!rows.isEmpty()) {
      section(draft.say(""), heading, rows, "");
    }
  }

  private static void section(Draft draft, String heading, List<String> rows, String ifEmpty) {
    draft.say(heading);
    if (rows.isEmpty()) {
      draft.say("  " + ifEmpty);
    }
    int bytesLeft = SECTION_BYTES;
    for (int row = 0; row < rows.size(); row++) {
      bytesLeft -= Text.bytes(rows.get(row));
      if (bytesLeft < 0) {
        draft.say("  And " + (rows.size() - row) + " more: see hpmon status.");
        return;
      }
      draft.say("  " + rows.get(row));
    }
  }
}
