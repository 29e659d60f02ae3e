package io.hpmon.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Fields;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.Kind;
import io.hpmon.model.Plan;
import io.hpmon.model.Quota;
import io.hpmon.model.Reading;
import io.hpmon.model.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who loses what when a block ends. */
final class Impact {
  private final Estate estate;
  private final Plan plan;
  private final Block block;

  private Impact(Estate estate, Plan plan, Block block) {
    this.estate = estate;
    this.plan = plan;
    this.block = block;
  }

  static void add(Draft draft, Estate estate, Plan plan, Block block) {
    new Impact(estate, plan, block).addTo(draft);
  }

  private void addTo(Draft draft) {
    List<String> later =
        estate
            .live(Plan.class)
            .filter(other -> outlasts(other, block.instanceType()))
            .map(Plan::name)
            .sorted()
            .toList();
    if (!later.isEmpty()) {
      draft.say("Other plans of this instance type that run past then: " + Words.list(later) + ".");
    } else if (estate.listedCompletely(Kind.PLAN)) {
      draft.say("No other plan of this instance type runs past then.");
    }
    var entries = new ArrayList<Map<String, Object>>();
    for (Cluster cluster : estate.live(Cluster.class).toList()) {
      for (Group group : cluster.groups()) {
        if (plan.arn().equals(group.planArn())) {
          entries.add(loss(draft, cluster, group));
        }
      }
    }
    if (entries.isEmpty() && plan.targets().contains("hyperpod-cluster")) {
      draft.say(
          estate.allGroupsKnown()
              ? "No instance group in this account and Region is on the plan."
              : "Which clusters are affected is not known: not all of them could be read.");
    }
    draft.detail("impact", entries).detail("laterPlans", later);
  }

  private Map<String, Object> loss(Draft draft, Cluster cluster, Group group) {
    String type =
        requireNonNullElse(group.instanceType(), requireNonNullElse(block.instanceType(), ""));
    int instances = requireNonNullElse(group.currentCount(), 0);
    int left =
        cluster.groups().stream()
            .filter(other -> stays(other, type))
            .mapToInt(other -> other.instancesOf(type))
            .sum();
    List<Quota> quotas = Quota.enabledOn(cluster, estate.live(Governed.class));
    Number promised = Fields.number(Quota.promised(quotas, type));
    List<String> teams = Quota.teams(quotas, type);

    draft
        .cluster(cluster.name())
        .say(
            "Cluster "
                + cluster.name()
                + ", group "
                + group.name()
                + " loses "
                + Words.count(instances, "instance")
                + ". The cluster keeps "
                + left
                + " of this type.");
    if (!teams.isEmpty()) {
      teams.forEach(draft::team);
      draft.say(
          (teams.size() == 1 ? "  Team " : "  Teams ")
              + Words.list(teams)
              + (teams.size() == 1 ? " holds" : " hold")
              + " quota for "
              + promised
              + ".");
    }
    if (cluster.checkpointsInMemory()) {
      draft.say(
          "  Tiered checkpointing is on: a checkpoint that is only in node memory is lost with the"
              + " nodes.");
    }
    return new Fields()
        .put("cluster", cluster.name())
        .put("instanceGroup", group.name())
        .put("instances", instances)
        .put("checkpointsInMemory", cluster.checkpointsInMemory())
        .put("instancesLeft", left)
        .put("instancesPromised", promised)
        .put("teams", teams)
        .toMap();
  }

  private boolean stays(Group group, String type) {
    Reading itsPlan = estate.reading(group.planArn());
    return group.planArn() == null
        || (itsPlan != null
            && !(itsPlan instanceof Reading.Gone)
            && itsPlan.resource() instanceof Plan other
            && outlasts(other, type));
  }

  private boolean outlasts(Plan other, @Nullable String type) {
    Instant end = requireNonNull(block.end());
    return !other.arn().equals(plan.arn())
        && other.validBlocks().stream()
            .anyMatch(
                its ->
                    Objects.equals(its.instanceType(), type)
                        && its.end() != null
                        && !its.over(end));
  }
}
