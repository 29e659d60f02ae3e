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

  /**
   * Shows at most {@code changes} changed values of each transition, starting with a failure
   * reason.
   */
  public Table transitions(String title, List<Transition> transitions, int changes) {
    return new TableBuilder<Transition>(title, "transitions")
        .column("Seen", transition -> Cell.time(transition.seenAt(), zone))
        .column("Resource", HistoryViews::resource)
        .column("Status", transition -> Cell.status(status(transition)))
        .scope(manyScopes, Transition::scope)
        .column("Changes", transition -> changes(transition, changes))
        .build(transitions);
  }

  /**
   * Transitions and alerts in one table, oldest first. A transition comes before the alerts that it
   * raised.
   */
  @Internal
  public Table timeline(List<Transition> transitions, List<Alert> alerts, int changes) {
    record Entry(Instant time, String about, Cell what, @Nullable String by, Scope scope) {}
    var entries = new ArrayList<Entry>();
    for (Transition transition : transitions) {
      String changed = changes(transition, changes);
      String text = status(transition) + (changed == null ? "" : ": " + changed);
      Cell what = Cell.of(text, Cell.status(transition.to()).tone());
      entries.add(
          new Entry(
              transition.seenAt(),
              resource(transition),
              what,
              transition.by(),
              transition.scope()));
    }
    for (Alert alert : alerts) {
      entries.add(new Entry(alert.time(), type(alert), Views.headline(alert), null, alert.scope()));
    }
    entries.sort(Comparator.comparing(Entry::time));
    Table table =
        new TableBuilder<Entry>("History", "history")
            .column("Seen", entry -> Cell.time(entry.time(), zone))
            .column("Resource or alert", Entry::about)
            .scope(manyScopes, Entry::scope)
            .column("What", Entry::what)
            .column("By", Entry::by)
            .build(entries);
    return entries.stream().allMatch(entry -> entry.by() == null) ? table.hiding("By") : table;
  }

  public Table alerts(List<Alert> alerts) {
    return new TableBuilder<Alert>("Alerts", "alerts")
        .column("Seen", alert -> Cell.time(alert.time(), zone))
        .column("Type", HistoryViews::type)
        .scope(manyScopes, Alert::scope)
        .column("Alert", Views::headline)
        .build(alerts);
  }

  private static String type(Alert alert) {
    return alert.finding().type().label() + (alert.silenced() ? " (silenced)" : "");
  }

  private static String resource(Transition transition) {
    return transition.kind().noun() + " " + transition.name();
  }

  private static String status(Transition transition) {
    String from = transition.from();
    String to = transition.to();
    return from == null ? "first seen as " + to : from.equals(to) ? from : from + " -> " + to;
  }

  private static @Nullable String changes(Transition transition, int limit) {
    String shown =
        transition.changes().stream()
            .sorted(Comparator.comparing(change -> !change.field().contains("Failure")))
            .limit(limit)
            .map(Difference::inWords)
            .collect(Collectors.joining("; "));
    int more = transition.changes().size() - limit;
    return shown.isEmpty() ? null : shown + (more > 0 ? "; and " + more + " more" : "");
  }
}
