package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.review.Draft;

/** A group never reached its {@code MinCount}, so AWS restored its earlier target. */
record ScalingAbandoned(Cluster cluster, Group group, Group before) implements GroupFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_SCALING_ABANDONED;
  }

  @Override
  public void writeText(Draft draft) {
    String counts = before.minCount() + " instances and had " + before.instances();
    begin(draft, "did not scale to " + before.targetCount() + " instances")
        .say(groupInWords() + " needed at least " + counts + ". AWS stops trying after 3 hours.")
        .say(
            "The group is InService, but its target is back at "
                + group.targetCount()
                + ", so it will not get the other instances.")
        .detail("wanted", before.targetCount());
    String advice = "See why the group did not get the instances:";
    addStep(draft, advice, "list-cluster-events", "--instance-group-name", group.name())
        .step(
            "Scale up again with a lower MinInstanceCount, or when there is capacity. Instances"
                + " that are not on a plan cost money while they run.");
  }
}
