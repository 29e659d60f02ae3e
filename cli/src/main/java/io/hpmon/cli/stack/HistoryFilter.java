package io.hpmon.cli.stack;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Finding;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.poll.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which transitions and alerts {@code history} shows. */
final class HistoryFilter {
  @Option(
      names = "--resource",
      paramLabel = "NAME",
      description = "Only this resource: its name, id or ARN, or a node's instance id.")
  @Nullable String resource;

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "Only this cluster, with its nodes, policy, quotas and plans.")
  private @Nullable String cluster;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "Only alerts of this type, such as plan.idle or node.*. May be repeated.")
  List<String> types = new ArrayList<>();

  /** {@code state} is read only to learn what belongs to a cluster. */
  Store.History apply(Store.History all, Supplier<ScopeState> state) {
    List<Alert> alerts = all.alerts();
    List<Transition> transitions = types.isEmpty() ? all.transitions() : List.of();
    if (cluster != null) {
      var names = new HashSet<>(Set.of(cluster));
      var arns = new HashSet<String>();
      addClusterResources(cluster, state.get(), names, arns);
      alerts =
          alerts.stream()
              .filter(
                  alert ->
                      !Collections.disjoint(names, alert.finding().audience().clusters())
                          || arns.contains(alert.finding().subject()))
              .toList();
      // Resources that were deleted long ago are not in the state, but their alerts name them.
      alerts.forEach(alert -> arns.add(alert.finding().subject()));
      transitions =
          transitions.stream()
              .filter(
                  change ->
                      arns.contains(change.arn())
                          || (change.kind() == Kind.CLUSTER
                              && matchesName(cluster, change.name(), change.arn())))
              .toList();
    }
    return new Store.History(
        transitions.stream()
            .filter(
                change -> resource == null || matchesName(resource, change.name(), change.arn()))
            .toList(),
        alerts.stream().filter(this::matchesType).filter(this::matchesResource).toList());
  }

  /** The filter as text to append to "Nothing is recorded", such as " on cluster prod". */
  String inWords() {
    return (resource == null ? "" : " for " + resource)
        + (cluster == null ? "" : " on cluster " + cluster)
        + (types.isEmpty() ? "" : " of type " + String.join(" or ", types));
  }

  private static void addClusterResources(
      String wanted, ScopeState state, Set<String> names, Set<String> arns) {
    List<Resource> resources = state.resources().values().stream().map(Tracked::resource).toList();
    for (Resource candidate : resources) {
      if (candidate instanceof Cluster found && matchesName(wanted, found.name(), found.arn())) {
        names.add(found.name());
        arns.add(found.arn());
        found.groups().stream().map(Group::planArn).filter(Objects::nonNull).forEach(arns::add);
        for (Resource other : resources) {
          if (other instanceof Governed governed && found.arn().equals(governed.clusterArn())) {
            arns.add(governed.arn());
          }
        }
      }
    }
  }

  private boolean matchesType(Alert alert) {
    return types.isEmpty()
        || types.stream().anyMatch(type -> AlertType.matches(type, alert.finding().type().label()));
  }

  private boolean matchesResource(Alert alert) {
    Finding finding = alert.finding();
    return resource == null
        || matchesName(resource, finding.name(), finding.subject())
        || resource.equals(finding.details().get("instanceId"))
        || (finding.details().get("planArn") instanceof String plan
            && matchesName(resource, finding.name(), plan));
  }

  private static boolean matchesName(String wanted, String name, String arn) {
    return wanted.equals(name) || wanted.equals(arn) || arn.endsWith("/" + wanted);
  }
}
