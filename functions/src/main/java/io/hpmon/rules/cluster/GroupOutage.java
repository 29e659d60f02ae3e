package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.Quota;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Words;
import io.hpmon.model.condition.Stake;
import io.hpmon.review.Draft;
import io.hpmon.review.ScopeView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A group has lost a large share of its instances.
 *
 * @param previous the instances that it had
 */
record GroupOutage(ScopeView view, Cluster cluster, Group group, int previous, Instant since)
    implements ShortGroupFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_OUTAGE;
  }

  @Override
  public Stake stake() {
    return new Stake(Stake.Scale.LAST_INSTANCE, lost(), previous, null);
  }

  @Override
  public @Nullable Duration worseAfter(Thresholds thresholds) {
    return cluster.deleting(group) ? null : thresholds.outageAfter();
  }

  @Override
  public void writeText(Draft draft) {
    boolean none = group.instances() == 0;
    begin(
            draft,
            "has lost "
                + (none && previous > 1 ? "all " : lost() + " of ")
                + Words.count(previous, "instance")
                + chips(lost()).map(chips -> " (" + chips + ")").orElse(""))
        .say(
            named()
                + " had "
                + Words.count(previous, "instance")
                + " and now has "
                + (none ? "none" : group.instances())
                + ". The outage began at "
                + draft.when(since)
                + ".")
        .detail("previousCount", previous)
        .detail("currentCount", group.currentCount())
        .detail("accelerator", group.accelerator().details(lost()));
    if (none && group.controller()) {
      draft.title(
          "Cluster " + cluster.name() + " has lost its Slurm controller: no job can be submitted");
    }
    sayEffect(draft);
    sayCost(draft, lost());
    sayTeams(draft);
    if (cluster.has("SystemUpdating") || "SystemUpdating".equals(group.status())) {
      draft.say(
          "A software update is in progress"
              + (group.updateBatch() == null
                  ? "."
                  : ", which may take down "
                      + Words.count(group.updateBatch(), "instance")
                      + " at a time."));
    } else if (group.broken()) {
      draft.say("The group is " + group.status() + ".");
    }
    listNodes(draft)
        .step(
            "Read the lifecycle script logs under /aws/sagemaker/Clusters in CloudWatch Logs, and"
                + " check the AWS Health Dashboard.")
        .step(
            "If they are not coming back, open a case with AWS Support now, quoting the cluster"
                + " ARN.");
  }

  @Override
  public void writeTextForThisAlert(Draft draft) {
    long repairing = view.events().underRepair(cluster.arn(), draft.now());
    if (repairing > 0) {
      draft.say(
          "In the last 2 hours, HyperPod began to repair "
              + Words.count(repairing, "node")
              + " of this cluster.");
    }
  }

  private void sayTeams(Draft draft) {
    List<Quota> quotas = Quota.enabledOn(cluster, view.live(Governed.class));
    List<String> teams =
        group.countsByType().keySet().stream()
            .flatMap(type -> Quota.teams(quotas, type).stream())
            .distinct()
            .toList();
    if (!teams.isEmpty()) {
      draft.say(
          teams.size() == 1
              ? "Team " + teams.get(0) + " is hit."
              : "Teams " + Words.list(teams) + " are hit.");
    }
  }

  private int lost() {
    return previous - group.instances();
  }
}
