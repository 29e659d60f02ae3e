package io.hpmon.cli.view;

import io.hpmon.model.Alert;
import io.hpmon.model.Difference;
import io.hpmon.model.Fields;
import io.hpmon.model.Transition;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Transitions and alerts as tables. */
public record HistoryViews(ZoneId zone, boolean manyScopes) {
  public static Map<String, Object> json(Transition transition) {
    return new Fields()
        .put("seenAt", transition.seenAt())
        .put("scope", transition.scope().id())
        .put("kind", transition.kind().noun())
        .put("name", transition.name())
        .put("arn", transition.arn())
        .put("from", transition.from())
        .put("to", transition.to())
        .put("changes", transition.changes().stream().map(Difference::toMap).toList())
        .toMap();
  }

  /** Shows at most {@code changes} changed values of each, a failure's reason first. */
  public Table transitions(String title, List<Transition> transitions, int changes) {
    Table table =
        new Table(title, "transitions", "Seen", "Resource", "Status", "Scope", "Changes")
            .scoped(manyScopes);
    for (Transition one : transitions) {
      String status =
          one.from() == null
              ? "first seen as " + one.to()
              : one.from().equals(one.to()) ? one.from() : one.from() + " -> " + one.to();
      String shown =
          one.changes().stream()
              .sorted(Comparator.comparing(change -> !change.field().contains("Failure")))
              .limit(changes)
              .map(Difference::inWords)
              .collect(Collectors.joining("; "));
      table.row(
          Cell.time(one.seenAt(), zone),
          one.kind().noun() + " " + one.name(),
          Cell.status(status),
          one.scope().id(),
          shown.isEmpty()
              ? null
              : shown
                  + (one.changes().size() > changes
                      ? "; and " + (one.changes().size() - changes) + " more"
                      : ""));
    }
    return table;
  }

  public Table alerts(List<Alert> alerts) {
    Table table =
        new Table("Alerts", "alerts", "Seen", "Type", "Scope", "Alert").scoped(manyScopes);
    alerts.forEach(
        alert ->
            table.row(
                Cell.time(alert.time(), zone),
                alert.finding().type().label() + (alert.silenced() ? " (silenced)" : ""),
                alert.scope().id(),
                Views.headline(alert)));
    return table;
  }
}
