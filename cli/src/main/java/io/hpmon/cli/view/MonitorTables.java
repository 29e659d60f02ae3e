package io.hpmon.cli.view;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.triage.Acknowledgement;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.rules.digest.HeldAlertSummary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The monitor's own state: its scopes, its open conditions and the alerts that it holds back. */
record MonitorTables(Observation observation) {
  private record Row(Scope scope, OpenCondition open) {
    Finding finding() {
      return open.finding();
    }

    Optional<HoldReason> hold() {
      return Optional.ofNullable(open.telling().hold());
    }

    Optional<Acknowledgement> acknowledgement() {
      return Optional.ofNullable(open.telling().acknowledgement());
    }
  }

  Table scopes() {
    return new TableBuilder<ScopeState>("Watched accounts and Regions", "scopes")
        .column("Account/Region", "scope", state -> state.head().scope().id())
        .column("Last poll", "lastPoll", state -> lastPoll(state.head()))
        .column("Open conditions", "openConditions", state -> state.openConditions().size())
        .build(observation.states());
  }

  Table conditions() {
    var rows = new ArrayList<Row>();
    for (ScopeState state : observation.states()) {
      state.openConditions().forEach(open -> rows.add(new Row(state.scope(), open)));
    }
    rows.sort(Comparator.comparing((Row row) -> row.finding().severity()).reversed());
    return new TableBuilder<Row>("Open conditions", "conditions")
        .column("Severity", "severity", row -> severity(row.finding().severity()))
        .column("Condition", "condition", MonitorTables::headline)
        .column("Since", "since", row -> Cell.time(row.open().since(), observation.zone()))
        .column("Type", "type", row -> row.finding().type().label())
        .jsonOnly("name", row -> row.finding().name())
        .jsonOnly("silenced", row -> row.open().silenced())
        .jsonOnly("heldBack", row -> row.hold().map(HoldReason::label))
        .jsonOnly("acknowledgedBy", row -> row.acknowledgement().map(Acknowledgement::by))
        .jsonOnly("acknowledgedReason", row -> row.acknowledgement().map(Acknowledgement::reason))
        .jsonOnly("acknowledgedUntil", row -> row.acknowledgement().map(Acknowledgement::until))
        .scope(observation.manyScopes(), Row::scope)
        .jsonOnly("arn", row -> row.finding().subject())
        .build(rows);
  }

  Table held(List<Alert> alerts) {
    return new TableBuilder<HeldAlertSummary.Line>("Held back for the next digest", "held")
        .column("About", "about", HeldAlertSummary.Line::about)
        .column("Alerts", "alerts", HeldAlertSummary.Line::alerts)
        .column("What", "summary", HeldAlertSummary.Line::summary)
        .column("Why", "reasons", line -> reasons(line.reasons()))
        .scope(observation.manyScopes(), HeldAlertSummary.Line::scope)
        .build(HeldAlertSummary.lines(alerts, observation.states()));
  }

  private static Cell reasons(List<HoldReason> reasons) {
    return new Cell(
        String.join("; ", reasons.stream().map(HoldReason::words).toList()),
        reasons.stream().map(HoldReason::label).toList(),
        Tone.PLAIN);
  }

  private Cell lastPoll(ScopeHead head) {
    Tone tone = head.overdue(observation.now()) ? Tone.CRITICAL : Tone.PLAIN;
    return Cell.time(head.polledAt(), observation.zone()).withTone(tone);
  }

  private static Cell severity(Severity severity) {
    return Cell.of(severity.label(), Tone.of(severity));
  }

  private static Cell headline(Row row) {
    String headline = row.open().headline();
    String state =
        row.acknowledgement()
            .map(ack -> " (" + ack.inWords() + ")")
            .or(() -> row.hold().map(Views::heldBackSuffix))
            .orElse("");
    return new Cell(
        headline + (row.open().silenced() ? " (silenced)" : state), headline, Tone.PLAIN);
  }
}
