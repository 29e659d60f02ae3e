package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Fields;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import java.util.List;
import java.util.Map;

/** Writes an {@link Impact} into an alert's text and details. */
final class ImpactWording {
  private ImpactWording() {}

  static void add(Draft draft, Impact impact, Dependents dependents) {
    impact.losses().stream().filter(ImpactWording::inUse).forEach(loss -> say(draft, loss));
    if (impact.losses().isEmpty()
        && dependents.targets().contains(PlanTarget.HYPERPOD)
        && !dependents.drained()) {
      draft.say(
          impact.allGroupsKnown()
              ? "No instance group in this account and Region is on the plan."
              : "The monitor could not read all clusters, so it does not know which are affected.");
    }
    draft
        .detail(
            "impact", impact.losses().stream().map(loss -> details(loss, draft.scope())).toList())
        .detail("laterPlans", impact.laterPlans());
  }

  /** Names the groups that {@link #add} leaves out because they neither have nor want instances. */
  static void nameEmptyGroups(Draft draft, Impact impact) {
    for (Impact.Loss loss : impact.losses()) {
      if (!inUse(loss)) {
        draft.say(named(draft, loss) + " is on the plan, and is scaled to zero for now.");
      }
    }
  }

  private static boolean inUse(Impact.Loss loss) {
    return loss.instances() > 0 || loss.group().wantsInstances();
  }

  private static String named(Draft draft, Impact.Loss loss) {
    String account =
        loss.scope().equals(draft.scope()) ? "" : " of account " + loss.scope().account();
    return "Cluster " + loss.cluster().name() + account + ", group " + loss.group().name();
  }

  private static void say(Draft draft, Impact.Loss loss) {
    List<String> teams = loss.teams();
    Object wanted = requireNonNullElse(loss.group().targetCount(), "ones");
    String effect =
        loss.group().instances() == 0
            ? "has no instances, and will not get the " + wanted + " that it wants"
            : "loses "
                + (loss.estimated() ? "about " : "")
                + Words.count(loss.instances(), "instance");
    draft.say(
        named(draft, loss)
            + " "
            + effect
            + ". The cluster keeps "
            + loss.left()
            + " of this type.");
    if (!teams.isEmpty()) {
      String holders =
          teams.size() == 1
              ? "Team " + Words.list(teams) + " holds"
              : "Teams " + Words.list(teams) + " hold";
      String amount = loss.promised() > 0 ? Words.amount(loss.promised()) : "part of them";
      draft.say("  " + holders + " quota for " + amount + ".");
    }
    if (loss.cluster().checkpointsInMemory() && loss.instances() > 0) {
      draft.say(
          "  Tiered checkpointing is on: a checkpoint that is only in node memory is lost with the"
              + " nodes.");
    }
  }

  private static Map<String, Object> details(Impact.Loss loss, Scope alertScope) {
    return new Fields()
        .put("account", loss.scope().equals(alertScope) ? null : loss.scope().account())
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
