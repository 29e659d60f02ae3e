package io.hpmon.rules.cluster;

import static io.hpmon.model.read.AwsService.SAGEMAKER;
import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;

/** A group wants instances from a plan that is over. */
record GroupStranded(Cluster cluster, Group group, String plan) implements GroupFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_STRANDED;
  }

  @Override
  public void writeText(Draft draft) {
    String wanted = Words.count(requireNonNull(group.targetCount()), "instance");
    String reason = "Its plan " + plan + " has ended, so the group will get no instances.";
    begin(draft, "is waiting for a plan that has ended")
        .say(groupInWords() + " wants " + wanted + " and has none. " + reason)
        .detail("plan", plan)
        .step("Find a plan with time left:", SAGEMAKER, "list-training-plans")
        .step(
            "Move the group to that plan with update-cluster, or set its instance count to zero.");
  }
}
