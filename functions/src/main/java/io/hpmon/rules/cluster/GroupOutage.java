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

/** A group has lost a large share of the {@code previous} instances that it had. */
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
    String had = Words.count(previous, "instance");
    String share = none && previous > 1 ? "all " : lost() + " of ";
    String lostChips = chips(lost()).map(chips -> " (" + chips + ")").orElse("");
    String change = " had " + had + " and now has " + (none ? "none" : group.instances());
    begin(draft, "has lost " + share + had + lostChips)
        .say(groupInWords() + change + ". The outage began at " + draft.when(since) + ".")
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
    if (OutageRule.softwareUpdating(cluster, group)) {
      Integer batch = group.updateBatch();
      String limit =
          batch == null ? "" : ", which may stop " + Words.count(batch, "instance") + " at a time";
      draft.say("A software update is in progress" + limit + ".");
    } else if (group.broken()) {
      draft.say("The group is " + group.status() + ".");
    }
    addListNodesStep(draft, "See which nodes are missing or failing:")
        .step(
            "Read the lifecycle script logs under /aws/sagemaker/Clusters in CloudWatch Logs, and"
                + " check the AWS Health Dashboard.")
        .step(
            "If the nodes are not coming back, open a case with AWS Support now and give the"
                + " cluster ARN.");
  }

  @Override
  public void writeTextForThisAlert(Draft draft) {
    long repairing = view.events().underRepair(cluster.arn(), draft.now());
    if (repairing > 0) {
      String nodes = Words.count(repairing, "node");
      draft.say("In the last 2 hours, HyperPod began to repair " + nodes + " of this cluster.");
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
              ? "Team " + teams.get(0) + " is affected."
              : "Teams " + Words.list(teams) + " are affected.");
    }
  }

  private int lost() {
    return previous - group.instances();
  }
}
