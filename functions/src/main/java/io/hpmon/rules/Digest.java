package io.hpmon.rules;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cost.Ledger;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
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
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One message: what needs a decision, what is open, what was held back, and what lies ahead. */
public final class Digest {
  /** Keeps the seven sections within one message, however large the fleet. */
  private static final int SECTION_BYTES = 12_000;

  private Digest() {}

  /**
   * As severe as the worst open condition. {@code scheduled} makes it the same alert each time.
   *
   * @deprecated It leaves out the alerts that triage held back, and last month's cost.
   */
  @Deprecated
  public static Alert of(
      Scope home, List<ScopeState> states, Instant scheduled, Instant now, ZoneId zone) {
    return of(home, states, List.of(), List.of(), scheduled, now, zone);
  }

  /**
   * It has the severity and the attributes of all that it sums up, so that their filters pass it.
   * {@code lastMonth} is empty in all but a month's first.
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
    states.forEach(
        state ->
            state
                .openConditions()
                .forEach(
                    open ->
                        summedUp.add(
                            new Alert(
                                "",
                                state.scope(),
                                now,
                                Alert.State.FIRING,
                                false,
                                open.finding()))));
    Severity severity = Severity.highest(summedUp.stream().map(Alert::severity));
    var sections = new DigestSections(states, now, zone);
    List<String> decisions = sections.decisions();
    List<String> open = sections.open();
    var draft =
        new Draft(
            AlertSubject.of(home)
                .withPart(scheduled.toString())
                .identity(AlertType.MONITOR_DIGEST, severity, home),
            home,
            now,
            zone);
    draft.title("HyperPod: " + title(decisions.size(), open.size(), held.size()));
    ScopeHead.overdueAmong(states, now).ifPresent(warning -> draft.say(warning).say(""));
    section(draft, "Needs a decision", decisions, "Nothing.");
    section(
        draft.say(""),
        "Open",
        open,
        decisions.isEmpty() ? "Nothing is open." : "Nothing else is open.");
    if (!held.isEmpty()) {
      section(
          draft.say(""),
          "Held back since "
              + draft.when(
                  held.stream().map(Alert::time).min(Comparator.naturalOrder()).orElseThrow()),
          sections.held(held),
          "");
    }
    section(
        draft.say(""),
        "Next 14 days",
        sections.ahead(),
        decisions.isEmpty()
            ? "No reservation starts or ends."
            : "No other reservation starts or ends.");
    section(
        draft.say(""),
        "Idle capacity",
        sections.idle(),
        "No running reservation has idle instances.");
    List<String> renewals = sections.renewals();
    if (!renewals.isEmpty()) {
      section(draft.say(""), "Renewals within 57 days", renewals, "");
    }
    if (!lastMonth.isEmpty()) {
      section(
          draft.say(""),
          "Last month's cost, by the monitor's figures",
          sections.costs(lastMonth),
          "");
    }
    return Alert.notice(home, now, addressed(draft.build(), summedUp), "", false)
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

  private static Finding addressed(Finding digest, List<Alert> summedUp) {
    var more = new TreeMap<>(Alert.attributes(summedUp));
    var audience =
        new Audience(
            take(more, "acceleratorType"),
            take(more, "cluster"),
            take(more, "team"),
            more.isEmpty() ? null : more);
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

  private static void section(Draft draft, String heading, List<String> rows, String ifEmpty) {
    draft.say(heading);
    if (rows.isEmpty()) {
      draft.say("  " + ifEmpty);
    }
    int room = SECTION_BYTES;
    for (int row = 0; row < rows.size(); row++) {
      room -= Text.bytes(rows.get(row));
      if (room < 0) {
        draft.say("  And " + (rows.size() - row) + " more: see hpmon status.");
        return;
      }
      draft.say("  " + rows.get(row));
    }
  }
}
