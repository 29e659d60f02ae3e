package io.hpmon.rules.plan;

import io.hpmon.model.Fields;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import java.util.List;
import java.util.Map;

/** An impact in words and as details. */
final class ImpactWording {
  private ImpactWording() {}

  static void add(Draft draft, Impact impact, Plan plan) {
    if (!impact.laterPlans().isEmpty()) {
      draft.say(
          "Other plans of this instance type that run past then: "
              + Words.list(impact.laterPlans())
              + ".");
    } else if (impact.allPlansKnown()) {
      draft.say("No other plan of this instance type runs past then.");
    }
    impact.losses().forEach(loss -> say(draft, loss));
    if (impact.losses().isEmpty() && plan.targets().contains("hyperpod-cluster")) {
      draft.say(
          impact.allGroupsKnown()
              ? "No instance group in this account and Region is on the plan."
              : "Which clusters are affected is not known: not all of them could be read.");
    }
    draft
        .detail("impact", impact.losses().stream().map(ImpactWording::details).toList())
        .detail("laterPlans", impact.laterPlans());
  }

  private static void say(Draft draft, Impact.Loss loss) {
    List<String> teams = loss.teams();
    draft
        .cluster(loss.cluster().name())
        .say(
            "Cluster "
                + loss.cluster().name()
                + ", group "
                + loss.group().name()
                + " loses "
                + Words.count(loss.instances(), "instance")
                + ". The cluster keeps "
                + loss.left()
                + " of this type.");
    if (!teams.isEmpty()) {
      teams.forEach(draft::team);
      draft.say(
          (teams.size() == 1 ? "  Team " : "  Teams ")
              + Words.list(teams)
              + (teams.size() == 1 ? " holds" : " hold")
              + " quota for "
              + Fields.number(loss.promised())
              + ".");
    }
    if (loss.cluster().checkpointsInMemory()) {
      draft.say(
          "  Tiered checkpointing is on: a checkpoint that is only in node memory is lost with the"
              + " nodes.");
    }
  }

  private static Map<String, Object> details(Impact.Loss loss) {
    return new Fields()
        .put("cluster", loss.cluster().name())
        .put("instanceGroup", loss.group().name())
        .put("instances", loss.instances())
        .put("checkpointsInMemory", loss.cluster().checkpointsInMemory())
        .put("instancesLeft", loss.left())
        .put("instancesPromised", Fields.number(loss.promised()))
        .put("teams", loss.teams())
        .toMap();
  }
}
