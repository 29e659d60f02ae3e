package io.hpmon.cli.source;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Audience;
import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.Kind;
import io.hpmon.model.Quota;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The part of a stack that concerns one team, one cluster, or one team on one cluster.
 *
 * @param cluster its name, id or ARN
 * @param scope the only scope in which that name counts, or null for all
 */
@Internal
public record Selection(@Nullable String team, @Nullable String cluster, @Nullable Scope scope) {
  public static final Selection ALL = new Selection(null, null, null);

  /**
   * The ARNs of what is selected in one scope, deleted or not: the clusters with their policies,
   * quotas and plans. Of a team's clusters, only its own quotas count, and the plans of the
   * instance types that those are for.
   */
  public Set<String> arnsIn(ScopeState state) {
    List<Resource> resources = state.resources().values().stream().map(Tracked::resource).toList();
    List<Governed> governed =
        resources.stream().filter(Governed.class::isInstance).map(Governed.class::cast).toList();
    var arns = new HashSet<String>();
    if (cluster == null) {
      // A quota can outlive its cluster.
      governed.stream().filter(this::isTeamsQuota).forEach(quota -> arns.add(quota.arn()));
    }
    for (Resource resource : resources) {
      if (resource instanceof Cluster found
          && (cluster == null || goesBy(cluster, found.name(), found.arn()))) {
        addCluster(
            found,
            governed.stream().filter(one -> found.arn().equals(one.clusterArn())).toList(),
            arns);
      }
    }
    return arns;
  }

  /** Whether the alert names the team or the cluster, or is about one of {@code arns}. */
  public boolean concerns(Alert alert, Set<String> arns) {
    Audience audience = alert.finding().audience();
    return equals(ALL)
        || arns.contains(alert.finding().subject())
        || (covers(alert.scope())
            && (team == null || audience.teams().contains(team))
            && (cluster == null || audience.clusters().contains(cluster)));
  }

  /** As in " for team vision on cluster prod", or empty. */
  public String inWords() {
    return (team == null ? "" : " for team " + team)
        + (cluster == null ? "" : " on cluster " + cluster);
  }

  public static boolean goesBy(String wanted, String name, String arn) {
    return wanted.equals(name) || wanted.equals(arn) || arn.endsWith("/" + wanted);
  }

  /** The same selection, with the cluster's name and scope if the user gave its id or ARN. */
  public Selection byNameAmong(List<ScopeState> states) {
    for (ScopeState state : states) {
      for (Tracked tracked : state.resources().values()) {
        if (tracked.resource() instanceof Cluster found
            && cluster != null
            && !cluster.equals(found.name())
            && goesBy(cluster, found.name(), found.arn())) {
          return new Selection(team, found.name(), state.scope());
        }
      }
    }
    return this;
  }

  boolean covers(Scope other) {
    return scope == null || scope.equals(other);
  }

  private void addCluster(Cluster found, List<Governed> onIt, Set<String> arns) {
    List<Quota> teamsQuotas =
        onIt.stream()
            .filter(this::isTeamsQuota)
            .map(quota -> requireNonNull(quota.quota()))
            .toList();
    if (team != null && teamsQuotas.isEmpty()) {
      return;
    }
    arns.add(found.arn());
    onIt.stream()
        .filter(one -> team == null || one.kind() == Kind.SCHEDULER_CONFIG || isTeamsQuota(one))
        .forEach(one -> arns.add(one.arn()));
    for (Group group : found.groups()) {
      if (group.planArn() != null
          && (team == null
              || group.countsByType().keySet().stream()
                  .anyMatch(type -> !Quota.teams(teamsQuotas, type).isEmpty()))) {
        arns.add(group.planArn());
      }
    }
  }

  private boolean isTeamsQuota(Governed governed) {
    return team != null && governed.quota() != null && team.equals(governed.quota().team());
  }
}
