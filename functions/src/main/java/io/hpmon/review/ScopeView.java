package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.Kind;
import io.hpmon.model.Plan;
import io.hpmon.model.Quota;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Thresholds;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.health.StackStatus;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PollWindow;
import io.hpmon.model.reserved.ClusterOnPlan;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A whole scope at one moment, for rules that look beyond their own resource.
 *
 * @param open tests whether the condition with a given key is open
 */
@Internal
public record ScopeView(
    Scope scope,
    Snapshot snapshot,
    Thresholds thresholds,
    StackStatus stack,
    OtherAccounts otherAccounts,
    RecentEvents events,
    Lookup.Source lookups,
    PollWindow window,
    Predicate<String> open) {
  /** A scope without events, lookups or other accounts. Its open conditions are the stored ones. */
  public static ScopeView alone(
      ScopeState state, Snapshot snapshot, Thresholds thresholds, Instant now) {
    return new ScopeView(
        state.scope(),
        snapshot,
        thresholds,
        StackStatus.NONE,
        OtherAccounts.NONE,
        RecentEvents.EMPTY,
        Lookup.Source.NONE,
        new PollWindow(state.head().polledAt(), now),
        state::isOpen);
  }

  /** A scope as its last poll stored it. */
  public static ScopeView stored(ScopeState state, Thresholds thresholds, Instant now) {
    var readings = new LinkedHashMap<String, Reading>();
    state.resources().forEach((arn, tracked) -> readings.put(arn, Reading.unread(tracked)));
    return alone(state, new Snapshot(readings, Set.of(), List.of()), thresholds, now);
  }

  /** The same view, with the conditions that this poll has found for the clusters. */
  public ScopeView after(Collection<Review> clusters) {
    return new ScopeView(
        scope,
        snapshot,
        thresholds,
        stack,
        otherAccounts,
        events,
        lookups,
        window,
        key -> clusters.stream().anyMatch(cluster -> cluster.holdsOrKeeps(key)));
  }

  private boolean hasOutage(Cluster cluster, Group group) {
    return open.test(
        AlertSubject.of(cluster).withPart(group.name()).key(AlertType.CLUSTER_OUTAGE, scope));
  }

  public Instant now() {
    return window.now();
  }

  /** The clusters of this scope that have an instance group on the plan. */
  public List<ClusterOnPlan> clustersOn(String planArn) {
    return live(Cluster.class)
        .filter(
            cluster -> cluster.groups().stream().anyMatch(group -> planArn.equals(group.planArn())))
        .map(cluster -> onPlan(cluster, planArn))
        .toList();
  }

  private ClusterOnPlan onPlan(Cluster cluster, String planArn) {
    var otherPlans = new TreeMap<String, List<Block>>();
    for (Group group : cluster.groups()) {
      Reading itsPlan = reading(group.planArn());
      if (itsPlan != null
          && itsPlan.resource() instanceof Plan plan
          && !plan.arn().equals(planArn)) {
        otherPlans.put(plan.arn(), plan.validBlocks());
      }
    }
    // A share has the plan's GPU figures itself, so it does not need the cluster's.
    return new ClusterOnPlan(
        cluster.withGpus(null),
        Quota.enabledOn(cluster, live(Governed.class).sorted(Comparator.comparing(Governed::arn))),
        otherPlans,
        cluster.groups().stream()
            .filter(group -> hasOutage(cluster, group))
            .map(Group::name)
            .toList());
  }

  public @Nullable Reading reading(@Nullable String arn) {
    return arn == null ? null : snapshot.readings().get(arn);
  }

  public boolean listedCompletely(Kind kind) {
    return snapshot.complete().contains(kind);
  }

  /** The resources of one class that are not known to be gone. */
  public <R extends Resource> Stream<R> live(Class<R> type) {
    return snapshot.live(type);
  }

  /** True when this poll saw every instance group, so that "none" is a safe conclusion. */
  public boolean allGroupsKnown() {
    return listedCompletely(Kind.CLUSTER)
        && live(Cluster.class)
            .allMatch(
                cluster -> reading(cluster.arn()) instanceof Reading.Seen seen && seen.described());
  }

  public Stream<Group> groupsOn(Plan plan) {
    return live(Cluster.class)
        .flatMap(cluster -> cluster.groups().stream())
        .filter(group -> plan.arn().equals(group.planArn()));
  }

  /** Whether an instance group is on this plan, or a policy or quota on this cluster. */
  public boolean refersTo(String arn) {
    return live(Cluster.class)
            .flatMap(cluster -> cluster.groups().stream())
            .anyMatch(group -> arn.equals(group.planArn()))
        || live(Governed.class)
            .anyMatch(governed -> !governed.deleted() && arn.equals(governed.clusterArn()));
  }
}
