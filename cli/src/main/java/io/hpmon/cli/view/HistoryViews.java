package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Difference;
import io.hpmon.model.Fields;
import io.hpmon.model.Scope;
import io.hpmon.model.Transition;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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
        .put("by", transition.by())
        .put("changes", transition.changes().stream().map(Difference::toMap).toList())
        .toMap();
  }

  /** Shows at most {@code changes} changed values of each, a failure's reason first. */
  public Table transitions(String title, List<Transition> transitions, int changes) {
    Table table =
        new Table(title, "transitions", "Seen", "Resource", "Status", "Scope", "Changes")
            .scoped(manyScopes);
    for (Transition one : transitions) {
      table.row(
          Cell.time(one.seenAt(), zone),
          resource(one),
          Cell.status(status(one)),
          one.scope().id(),
          changes(one, changes));
    }
    return table;
  }

  /** Both, oldest first, with each transition ahead of the alerts that it raised. */
  @Internal
  public Table timeline(List<Transition> transitions, List<Alert> alerts, int changes) {
    record Entry(Instant time, String about, Cell what, @Nullable String by, Scope scope) {}
    var entries = new ArrayList<Entry>();
    for (Transition one : transitions) {
      String changed = changes(one, changes);
      entries.add(
          new Entry(
              one.seenAt(),
              resource(one),
              Cell.of(
                  status(one) + (changed == null ? "" : ": " + changed),
                  Cell.status(one.to()).tone()),
              one.by(),
              one.scope()));
    }
    alerts.forEach(
        alert ->
            entries.add(
                new Entry(alert.time(), type(alert), Views.headline(alert), null, alert.scope())));
    entries.sort(Comparator.comparing(Entry::time));
    Table table =
        new Table("History", "history", "Seen", "Resource or alert", "Scope", "What", "By")
            .scoped(manyScopes);
    entries.forEach(
        entry ->
            table.row(
                Cell.time(entry.time(), zone),
                entry.about(),
                entry.scope().id(),
                entry.what(),
                entry.by()));
    return entries.stream().allMatch(entry -> entry.by() == null) ? table.hiding("By") : table;
  }

  public Table alerts(List<Alert> alerts) {
    Table table =
        new Table("Alerts", "alerts", "Seen", "Type", "Scope", "Alert").scoped(manyScopes);
    alerts.forEach(
        alert ->
            table.row(
                Cell.time(alert.time(), zone),
                type(alert),
                alert.scope().id(),
                Views.headline(alert)));
    return table;
  }

  private static String type(Alert alert) {
    return alert.finding().type().label() + (alert.silenced() ? " (silenced)" : "");
  }

  private static String resource(Transition one) {
    return one.kind().noun() + " " + one.name();
  }

  private static String status(Transition one) {
    return one.from() == null
        ? "first seen as " + one.to()
        : one.from().equals(one.to()) ? one.from() : one.from() + " -> " + one.to();
  }

  private static @Nullable String changes(Transition one, int most) {
    String shown =
        one.changes().stream()
            .sorted(Comparator.comparing(change -> !change.field().contains("Failure")))
            .limit(most)
            .map(Difference::inWords)
            .collect(Collectors.joining("; "));
    return shown.isEmpty()
        ? null
        : shown
            + (one.changes().size() > most
                ? "; and " + (one.changes().size() - most) + " more"
                : "");
  }
}
