package io.hpmon.rules;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Holding;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.Subject;
import io.hpmon.model.Text;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/** One message with what is open, what lies ahead and what sits idle, across scopes. */
public final class Digest {
  private static final Duration HORIZON = Duration.ofDays(14);

  /** Keeps the three sections within one message, however large the fleet. */
  private static final int SECTION_BYTES = 28_000;

  private final Instant now;
  private final ZoneId zone;
  private final boolean manyScopes;

  private Digest(Instant now, ZoneId zone, boolean manyScopes) {
    this.now = now;
    this.zone = zone;
    this.manyScopes = manyScopes;
  }

  /** As severe as the worst open condition. {@code scheduled} makes it the same alert each time. */
  public static Alert of(
      Scope home, List<ScopeState> states, Instant scheduled, Instant now, ZoneId zone) {
    var digest = new Digest(now, zone, states.size() > 1);
    List<String> open = digest.open(states);
    List<String> ahead = digest.ahead(states);
    Severity severity =
        Severity.highest(
            states.stream()
                .flatMap(state -> state.openConditions().stream())
                .map(condition -> condition.finding().severity()));
    Draft draft =
        new Draft(
                Subject.of(home)
                    .part(scheduled.toString())
                    .matter(AlertType.MONITOR_DIGEST, severity, home),
                home,
                now,
                zone)
            .title(
                "HyperPod: "
                    + Words.count(open.size(), "open condition")
                    + ", "
                    + Words.count(ahead.size(), "capacity change")
                    + " in 14 days");
    List<String> overdue =
        states.stream()
            .filter(state -> state.head().overdue(now))
            .map(state -> state.scope().id())
            .toList();
    if (!overdue.isEmpty()) {
      draft
          .say(
              "Not polled lately, so what follows may be out of date: " + Words.list(overdue) + ".")
          .say("");
    }
    section(draft, "Open", open, "Nothing is open.");
    section(draft.say(""), "Next 14 days", ahead, "No reservation starts or ends.");
    section(
        draft.say(""),
        "Idle capacity",
        digest.idle(states),
        "No running reservation has idle instances.");
    return Alert.notice(home, now, draft.build(), "", false);
  }

  private List<String> open(List<ScopeState> states) {
    record Row(Severity severity, String text) {}
    return states.stream()
        .flatMap(
            state ->
                state.openConditions().stream()
                    .map(
                        open ->
                            new Row(
                                open.finding().severity(),
                                open.finding().severity()
                                    + " "
                                    + open.headline()
                                    + where(state.scope())
                                    + ", since "
                                    + Words.when(open.since(), zone)
                                    + (open.silenced() ? " (silenced)" : ""))))
        .sorted(Comparator.comparing(Row::severity).reversed())
        .map(Row::text)
        .toList();
  }

  private List<String> ahead(List<ScopeState> states) {
    record Row(Instant time, String text) {}
    var rows = new ArrayList<Row>();
    for (Holding holding : Holding.in(states)) {
      if (holding.block().over(now)) {
        continue;
      }
      String what =
          Words.chips(holding.block())
              + " of plan "
              + holding.plan().name()
              + where(holding.scope());
      if (holding.opens() && holding.start().isAfter(now)) {
        rows.add(new Row(holding.start(), what + " start"));
      }
      if (holding.closes()) {
        rows.add(new Row(holding.reclaimTime(), what + " are reclaimed"));
      }
    }
    return rows.stream()
        .filter(row -> !row.time().isAfter(now.plus(HORIZON)))
        .sorted(Comparator.comparing(Row::time))
        .map(row -> Words.when(row.time(), zone) + ": " + row.text())
        .toList();
  }

  private List<String> idle(List<ScopeState> states) {
    var rows = new ArrayList<String>();
    var totals = new TreeMap<String, BigDecimal>();
    Holding.plans(states)
        .forEach(
            (plan, scope) ->
                Usage.of(plan, now)
                    .filter(usage -> usage.idle() > 0)
                    .ifPresent(
                        usage -> {
                          BigDecimal cost = usage.idleCostPerHour();
                          rows.add(
                              "Plan "
                                  + plan.name()
                                  + where(scope)
                                  + ": "
                                  + usage.idle()
                                  + " of "
                                  + Words.count(usage.running(), "instance")
                                  + " idle"
                                  + (cost == null
                                      ? ""
                                      : ", " + Words.money(cost, plan.currency()) + " an hour"));
                          if (cost != null && plan.currency() != null) {
                            totals.merge(plan.currency(), cost, BigDecimal::add);
                          }
                        }));
    if (rows.size() > 1) {
      totals.forEach(
          (currency, total) -> rows.add(0, "In all: " + Words.money(total, currency) + " an hour"));
    }
    return rows;
  }

  private String where(Scope scope) {
    return manyScopes ? " (" + scope.id() + ")" : "";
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
