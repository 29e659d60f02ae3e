package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.Kind;
import io.hpmon.model.Plan;
import io.hpmon.model.Quota;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.Watch;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.reserved.ClusterOnPlan;
import io.hpmon.model.reserved.PlanShare;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the clusters and teams that an alert affects, from the other resources of the scope. */
@Internal
public final class Audiences {
  private final Set<String> clusters = new TreeSet<>();
  private final Set<String> teams = new TreeSet<>();

  private Audiences() {}

  /** Those in the alert's own scope. */
  public static Audience here(Review review, AlertIdentity identity) {
    return of(review, identity, List.of());
  }

  /** Also those in other accounts that have groups on the plan. */
  public static Audience everywhere(Review review, AlertIdentity identity) {
    return of(
        review,
        identity,
        review.resource() instanceof Plan plan
            ? review.view().otherAccounts().shares(plan.arn())
            : List.of());
  }

  private static Audience of(Review review, AlertIdentity identity, List<PlanShare> elsewhere) {
    var found = new Audiences();
    Resource resource = review.resource();
    if (resource instanceof Plan plan) {
      Stream.concat(
              review.view().clustersOn(plan.arn()).stream(),
              elsewhere.stream().flatMap(share -> share.clusters().stream()))
          .forEach(cluster -> found.onPlan(cluster, plan, identity.subject()));
    } else if (resource instanceof Governed governed) {
      found.ofGoverned(review.view(), governed);
    } else if (resource instanceof Cluster
        || (resource instanceof Watch && !identity.subject().equals(resource.arn()))) {
      // The alert is about a cluster. Alerts made of events are stored with the scope.
      found.clusters.add(identity.name());
      found.teamsOn(review.view(), identity.subject());
    }
    return new Audience(List.of(), List.copyOf(found.clusters), List.copyOf(found.teams))
        .withOtherAccounts(
            elsewhere.stream()
                .filter(share -> !share.clusters().isEmpty() || share.scope().owns(share.arn()))
                .map(share -> share.scope().account())
                .toList());
  }

  private void ofGoverned(ScopeView view, Governed governed) {
    Reading cluster = view.reading(governed.clusterArn());
    if (cluster != null) {
      clusters.add(cluster.resource().name());
    }
    Quota quota = governed.quota();
    if (quota != null && quota.team() != null) {
      teams.add(quota.team());
    } else if (governed.kind() == Kind.SCHEDULER_CONFIG && governed.clusterArn() != null) {
      teamsOn(view, governed.clusterArn());
    }
  }

  /** {@code subject} is the plan, or one of its blocks. */
  private void onPlan(ClusterOnPlan onPlan, Plan plan, String subject) {
    List<String> ofBlocks =
        plan.block(subject).map(List::of).orElse(plan.blocks()).stream()
            .flatMap(block -> Stream.ofNullable(block.instanceType()))
            .toList();
    clusters.add(onPlan.cluster().name());
    for (Group group : onPlan.cluster().groups()) {
      if (plan.arn().equals(group.planArn())) {
        Collection<String> types = ofBlocks.isEmpty() ? group.countsByType().keySet() : ofBlocks;
        addTeams(
            onPlan.quotas().stream()
                .filter(
                    quota ->
                        quota.shares().stream()
                            .anyMatch(share -> types.contains(share.instanceType()))));
      }
    }
  }

  private void teamsOn(ScopeView view, String clusterArn) {
    addTeams(Quota.enabledOn(clusterArn, view.live(Governed.class)).stream());
  }

  private void addTeams(Stream<Quota> quotas) {
    quotas.flatMap(quota -> Stream.ofNullable(quota.team())).forEach(teams::add);
  }
}
