package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.Accelerator;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Cluster;
import io.hpmon.model.Fields;
import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.model.Reading;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.gpu.GpuReading;
import io.hpmon.review.Draft;
import io.hpmon.review.ScopeView;
import io.hpmon.review.TriageHint;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's reserved instances are attached, but their GPUs have done next to nothing for hours.
 */
record GpusIdle(
    ScopeView view, Cluster cluster, GpuReading latest, Instant since, Set<TriageHint> hints)
    implements ClusterFact {
  private record Price(BigDecimal perHour, @Nullable String currency) {}

  static Number rounded(double percent) {
    return Fields.number((double) Math.round(percent * 10) / 10);
  }

  @Override
  public AlertType type() {
    return AlertType.CLUSTER_GPUS_IDLE;
  }

  /** A few percent more or less make no difference, so only a longer idle period is worse. */
  @Override
  public ConditionFacts conditionFacts() {
    return ConditionFacts.ofUse(0, Duration.between(since, latest.end()));
  }

  @Override
  public Audience audience() {
    return ClusterFact.super
        .audience()
        .withAccelerators(cluster.reservedGpuGroups().stream().map(Group::accelerator));
  }

  @Override
  public void writeText(Draft draft) {
    List<Group> groups = cluster.reservedGpuGroups();
    int instances = groups.stream().mapToInt(Group::instances).sum();
    Price price = price(draft.now());
    String hourly =
        price == null ? "" : Words.money(price.perHour(), price.currency()) + " an hour";
    Number percent = rounded(latest.percent());
    draft
        .title(
            clusterInWords()
                + " has idle GPUs on "
                + Words.count(instances, "reserved instance")
                + (price == null ? "" : ": " + hourly))
        .say(
            "Its GPUs have been under %s%% busy since %s. The latest value is %s%%."
                .formatted(
                    view.thresholds().gpuIdleBelow().toPlainString(), draft.when(since), percent))
        .say(
            "Paid for in advance"
                + (price == null ? "" : ", at " + hourly)
                + ": "
                + Words.list(groups.stream().map(GpusIdle::inWords).toList())
                + ".")
        .say("AWS counts these instances as in use, because they are attached to the cluster.")
        .detail("gpuPercent", percent)
        .detail("instances", instances)
        .detail(
            "idleCostPerHour", price == null ? null : Fields.number(price.perHour().doubleValue()))
        .detail("currency", price == null ? null : price.currency())
        .command(
            "Look for jobs that hang, or that wait and cannot start:",
            cluster.onEks()
                ? List.of("kubectl", "get", "pods", "--all-namespaces")
                : List.of("squeue", "--long"))
        .step(
            "If there is no work, scale the groups down, so that another cluster or account can use"
                + " the instances. Scaling down deletes the data on the nodes' own volumes.");
  }

  private static String inWords(Group group) {
    Accelerator chip = group.accelerator();
    String size =
        chip.perInstance() == 0
            ? Words.count(group.instances(), "instance")
            : group.instances() * chip.perInstance() + " " + chip.plural();
    return size
        + " in group "
        + group.name()
        + " (plan "
        + Text.endOfArn(requireNonNull(group.planArn()))
        + ")";
  }

  /** Null unless all the instances have a price, and in one currency. */
  private @Nullable Price price(Instant now) {
    Price total = null;
    for (var onPlan : GpuReads.instancesByPlan(cluster).entrySet()) {
      Reading reading = view.reading(onPlan.getKey());
      if (reading == null || !(reading.resource() instanceof Plan plan)) {
        return null;
      }
      BigDecimal cost = plan.terms().hourlyCost(onPlan.getValue(), now).orElse(null);
      if (cost == null || (total != null && !Objects.equals(total.currency(), plan.currency()))) {
        return null;
      }
      total = new Price(total == null ? cost : total.perHour().add(cost), plan.currency());
    }
    return total;
  }
}
