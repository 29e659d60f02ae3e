package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.Quota;
import io.hpmon.model.Reserved;
import io.hpmon.model.money.Occupancy;
import io.hpmon.model.money.PlanUser;
import io.hpmon.review.ScopeView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/**
 * Finds who has a plan's instances in one scope, and divides each group among its teams by quota.
 */
final class Occupancies {
  /** With more parts than this, 30 days of tallies might not fit in the plan's item. */
  private static final int MAX_PARTS = 500;

  private Occupancies() {}

  static Occupancy of(ScopeView view, Reserved reserved) {
    var parts = new ArrayList<Occupancy.Part>();
    int missing = 0;
    for (Cluster cluster : view.live(Cluster.class).toList()) {
      missing += cluster.missingOn(reserved.arn());
      for (Group group : cluster.groups()) {
        if (reserved.arn().equals(group.planArn())) {
          parts.addAll(parts(cluster, group, quotasInForce(view, cluster)));
        }
      }
    }
    // AWS may list the same groups in another order, and that must not count as a change.
    parts.sort(
        Comparator.comparing((Occupancy.Part part) -> part.user().cluster())
            .thenComparing(part -> part.user().group()));
    return new Occupancy(
        parts.stream().limit(MAX_PARTS).toList(), missing, reserved.spareInstances(view.now()));
  }

  /** A quota that could not be created never gave its team anything. */
  private static List<Quota> quotasInForce(ScopeView view, Cluster cluster) {
    return Quota.enabledOn(
        cluster,
        view.live(Governed.class)
            .filter(quota -> cluster.arn().equals(quota.clusterArn()))
            .filter(
                quota -> !(quota.failed() && String.valueOf(quota.status()).startsWith("Create")))
            .sorted(Comparator.comparing(Governed::arn)));
  }

  private static List<Occupancy.Part> parts(Cluster cluster, Group group, List<Quota> quotas) {
    var byTeam = new TreeMap<String, Double>();
    int withoutTeam = group.instances();
    for (var type : new TreeMap<>(group.countsByType()).entrySet()) {
      double promised = Quota.promised(quotas, type.getKey());
      if (promised > 0) {
        withoutTeam -= type.getValue();
        for (Quota quota : quotas) {
          double share = Quota.promised(List.of(quota), type.getKey()) / promised;
          byTeam.merge(requireNonNullElse(quota.team(), ""), type.getValue() * share, Double::sum);
        }
      }
    }
    byTeam.merge("", (double) Math.max(0, withoutTeam), Double::sum);
    return byTeam.entrySet().stream()
        .filter(team -> team.getValue() > 0)
        .map(
            team ->
                new Occupancy.Part(
                    new PlanUser(
                        cluster.name(),
                        group.name(),
                        team.getKey().isEmpty() ? null : team.getKey()),
                    team.getValue()))
        .toList();
  }
}
