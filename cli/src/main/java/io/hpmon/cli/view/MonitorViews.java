package io.hpmon.cli.view;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.model.Acknowledgement;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reason;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.rules.digest.HeldBack;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What the monitor watches, and what it has open. */
final class MonitorViews {
  private final Observation seen;

  MonitorViews(Observation seen) {
    this.seen = seen;
  }

  Table scopes() {
    var rows =
        new OutputTable<>(
            "Scopes", "scopes", Output.ScopeRow.class, "Scope", "Last poll", "Open conditions");
    for (ScopeState state : seen.states()) {
      ScopeHead head = state.head();
      Tone tone = head.overdue(seen.now()) ? Tone.CRITICAL : Tone.PLAIN;
      rows.add(
          new Output.ScopeRow(head.scope().id(), head.polledAt(), state.openConditions().size()),
          Map.of("lastPoll", Cell.time(head.polledAt(), seen.zone()).toned(tone)));
    }
    return rows.table();
  }

  Table conditions() {
    record Open(Scope scope, OpenCondition condition) {}
    var rows =
        new OutputTable<>(
            "Open conditions",
            "conditions",
            Output.ConditionRow.class,
            "Severity",
            "Condition",
            "Since",
            "Type",
            "Name",
            "Silenced",
            "Held back",
            "Acknowledged by",
            "Acknowledged for",
            "Acknowledged until",
            "Scope",
            "Arn");
    seen.states().stream()
        .flatMap(
            state ->
                state.openConditions().stream()
                    .map(condition -> new Open(state.scope(), condition)))
        .sorted(
            Comparator.comparing((Open open) -> open.condition().finding().severity()).reversed())
        .forEach(open -> condition(rows, open.scope(), open.condition()));
    return rows.table()
        .hiding(
            "Name",
            "Silenced",
            "Held back",
            "Acknowledged by",
            "Acknowledged for",
            "Acknowledged until");
  }

  Table held(List<Alert> alerts) {
    var rows =
        new OutputTable<>(
            "Held back for the next digest",
            "held",
            Output.HeldRow.class,
            "About",
            "Alerts",
            "What",
            "Why",
            "Scope");
    for (HeldBack.Line line : HeldBack.lines(alerts, seen.states())) {
      rows.add(
          new Output.HeldRow(
              line.about(), line.alerts(), line.summary(), line.reasons(), line.scope().id()),
          Map.of("reasons", Cell.of(String.join("; ", line.reasons()), Tone.PLAIN)));
    }
    return rows.table();
  }

  private void condition(OutputTable<Output.ConditionRow> rows, Scope scope, OpenCondition open) {
    Finding finding = open.finding();
    Reason hold = open.telling().hold();
    Acknowledgement ack = open.telling().acknowledgement();
    var row =
        new Output.ConditionRow(
            finding.severity().label(),
            open.headline(),
            open.since(),
            finding.type().label(),
            finding.name(),
            open.silenced(),
            hold == null ? null : hold.words(),
            ack == null ? null : ack.by(),
            ack == null ? null : ack.reason(),
            ack == null ? null : ack.until(),
            scope.id(),
            finding.subject());
    String text =
        row.condition()
            + (row.silenced()
                ? " (silenced)"
                : ack != null
                    ? " (" + ack.inWords() + ")"
                    : hold == null ? "" : Views.heldBack(hold));
    rows.add(
        row,
        Map.of(
            "severity", Cell.of(row.severity(), Tone.of(finding.severity())),
            "condition", new Cell(text, row.condition(), Tone.PLAIN),
            "since", Cell.time(row.since(), seen.zone())));
  }
}
