package io.hpmon.cli.stack;

import static java.util.Objects.requireNonNull;

import io.hpmon.cli.command.SelectionOptions;
import io.hpmon.cli.source.Selection;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.Kind;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Transition;
import io.hpmon.poll.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which transitions and alerts {@code history} shows. */
final class HistoryFilter {
  @Option(
      names = "--resource",
      paramLabel = "NAME",
      description = "Only this resource: its name, id or ARN, or a node's instance id.")
  @Nullable String resource;

  @Mixin private SelectionOptions only = new SelectionOptions();

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "Only alerts of this type, such as plan.idle or node.*. May be repeated.")
  List<String> types = new ArrayList<>();

  /** {@code state} is read only to learn what belongs to a team or a cluster. */
  Store.History apply(Store.History all, Supplier<ScopeState> state) {
    List<Alert> alerts = all.alerts();
    List<Transition> transitions = types.isEmpty() ? all.transitions() : List.of();
    Selection selection = only.selection();
    if (!selection.equals(Selection.ALL)) {
      ScopeState stored = state.get();
      Set<String> arns = selection.arnsIn(stored);
      Selection byName = selection.byNameAmong(List.of(stored));
      alerts = alerts.stream().filter(alert -> byName.concerns(alert, arns)).toList();
      // Resources that were deleted long ago are not in the state, but their alerts name them.
      alerts.forEach(alert -> arns.add(alert.finding().subject()));
      transitions =
          transitions.stream()
              .filter(
                  change ->
                      arns.contains(change.arn())
                          || (change.kind() == Kind.CLUSTER
                              && selection.team() == null
                              && Selection.goesBy(
                                  requireNonNull(selection.cluster()),
                                  change.name(),
                                  change.arn())))
              .toList();
    }
    return new Store.History(
        transitions.stream()
            .filter(
                change ->
                    resource == null || Selection.goesBy(resource, change.name(), change.arn()))
            .toList(),
        alerts.stream().filter(this::matchesType).filter(this::matchesResource).toList());
  }

  /** The filter as text to append to "Nothing is recorded", such as " on cluster prod". */
  String inWords() {
    return (resource == null ? "" : " for " + resource)
        + only.selection().inWords()
        + (types.isEmpty() ? "" : " of type " + String.join(" or ", types));
  }

  private boolean matchesType(Alert alert) {
    return types.isEmpty()
        || types.stream().anyMatch(type -> AlertType.matches(type, alert.finding().type().label()));
  }

  private boolean matchesResource(Alert alert) {
    Finding finding = alert.finding();
    return resource == null
        || Selection.goesBy(resource, finding.name(), finding.subject())
        || resource.equals(finding.details().get("instanceId"))
        || (finding.details().get("planArn") instanceof String plan
            && Selection.goesBy(resource, finding.name(), plan));
  }
}
