package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Accelerator;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Trait;
import java.util.Set;

/**
 * A group is broken, or has been short for too long.
 *
 * @param underRepair how many of the cluster's nodes are
 */
record Degraded(Cluster cluster, Group group, long underRepair) implements GroupFact {
  /**
   * Neither explains a group that has failed, and one repair does not explain ten missing nodes.
   */
  @Override
  public Set<Trait> traits() {
    if ("Failed".equals(group.status())) {
      return Set.of();
    }
    if (underRepair >= Math.max(1, group.missing())) {
      return Set.of(Trait.AFTER_REPAIR);
    }
    return group.belowTarget() && (group.inProgress() || cluster.inProgress())
        ? Set.of(Trait.IN_PROGRESS)
        : Set.of();
  }

  @Override
  public AlertType type() {
    return AlertType.CLUSTER_DEGRADED;
  }

  @Override
  public void word(Draft draft) {
    String size =
        requireNonNullElse(group.currentCount(), "?")
            + " of "
            + requireNonNullElse(group.targetCount(), "?")
            + " instances";
    begin(draft, group.belowTarget() ? "has only " + size : "is " + group.status())
        .say(
            named()
                + " has "
                + size
                + (group.status() == null ? "" : " and is " + group.status())
                + "."
                + missingChips()
                + " Jobs that need the whole group cannot run.")
        .detail("currentCount", group.currentCount())
        .step(
            "See which nodes are missing or failing:",
            "list-cluster-nodes",
            "--cluster-name",
            cluster.name(),
            "--instance-group-name-contains",
            group.name())
        .step(
            "Look for a lack of capacity, a service quota, free subnet addresses or a failing"
                + " lifecycle script.");
  }

  private String missingChips() {
    Accelerator chip = Accelerator.of(group.instanceType());
    if (!group.belowTarget() || chip.perInstance() == 0) {
      return "";
    }
    return " It is " + group.missing() * chip.perInstance() + " " + chip.plural() + " short.";
  }
}
