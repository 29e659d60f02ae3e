package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Accelerator;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.rules.engine.Draft;

/** A group is broken, or has been short for too long. */
record Degraded(Cluster cluster, Group group) implements GroupFact {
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
    int missing = requireNonNull(group.targetCount()) - requireNonNull(group.currentCount());
    return " It is " + missing * chip.perInstance() + " " + chip.plural() + " short.";
  }
}
