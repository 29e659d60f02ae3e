package io.hpmon.rules.cluster;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.review.Draft;

/** A group never reached its {@code MinCount}, and its target has been put back. */
record ScalingAbandoned(Cluster cluster, Group group, Group before) implements GroupFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_SCALING_ABANDONED;
  }

  @Override
  public void writeText(Draft draft) {
    begin(draft, "did not scale to " + before.targetCount() + " instances")
        .say(
            named()
                + " needed at least "
                + before.minCount()
                + " instances and had "
                + before.instances()
                + ". AWS gives up on that after 3 hours.")
        .say(
            "The group is InService, but its target is back at "
                + group.targetCount()
                + ", so the rest will not come.")
        .detail("wanted", before.targetCount())
        .step(
            "See why the instances could not be had:",
            SAGEMAKER,
            "list-cluster-events",
            "--cluster-name",
            cluster.name(),
            "--instance-group-name",
            group.name())
        .step(
            "Scale up again with a lower MinCount, or once there is capacity. Instances that are on"
                + " no plan cost money while they run.");
  }
}
