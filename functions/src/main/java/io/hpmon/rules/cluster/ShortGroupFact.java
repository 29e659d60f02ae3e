package io.hpmon.rules.cluster;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.Accelerator;
import io.hpmon.model.Fields;
import io.hpmon.model.Plan;
import io.hpmon.model.Reading;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import io.hpmon.review.ScopeView;
import java.util.Objects;
import java.util.Optional;

/** A fact about a group that lacks instances, with the words that such alerts share. */
interface ShortGroupFact extends GroupFact {
  ScopeView view();

  /** As in "272 H200 GPUs". */
  default Optional<String> chips(int instances) {
    Accelerator chip = group().accelerator();
    int count = instances * chip.perInstance();
    return count == 0 ? Optional.empty() : Optional.of(count + " " + chip.plural());
  }

  /** What follows for the cluster's users depends on what the group is for. */
  default void sayEffect(Draft draft) {
    boolean none = Objects.equals(group().currentCount(), 0);
    if (group().controller()) {
      draft.say(
          none
              ? "It is the Slurm controller, so no job can be submitted."
              : "It is the Slurm controller. Jobs can be submitted as long as one of its instances"
                  + " works.");
    } else if ("Login".equals(group().slurmRole())) {
      draft.say(
          none
              ? "Nobody can log in through it."
              : "People can log in only through the instances that are left.");
    } else if (group().belowTarget()) {
      draft.say(none ? "Nothing can run on it." : "Jobs that need the whole group cannot run.");
    }
  }

  /** A group may want more than its plan holds, and the rest is not paid for. */
  default void sayCost(Draft draft, int missing) {
    Reading reading = view().reading(group().planArn());
    if (reading == null || !(reading.resource() instanceof Plan plan)) {
      return;
    }
    int prepaid = Math.min(missing, plan.runningInstances(draft.now()) - group().instances());
    plan.terms()
        .hourlyCost(prepaid, draft.now())
        .filter(cost -> prepaid > 0)
        .ifPresent(
            cost ->
                draft
                    .say(
                        (prepaid < missing
                                ? "Of the missing instances, " + prepaid
                                : missing == 1 ? "The missing instance" : "The missing instances")
                            + (prepaid == 1 ? " is" : " are")
                            + " prepaid on plan "
                            + plan.name()
                            + ", at "
                            + Words.money(cost, plan.currency())
                            + " an hour.")
                    .detail("costPerHour", Fields.number(cost.doubleValue()))
                    .detail("currency", plan.currency()));
  }

  default Draft listNodes(Draft draft) {
    return draft.step(
        "See which nodes are missing or failing:",
        SAGEMAKER,
        "list-cluster-nodes",
        "--cluster-name",
        cluster().name(),
        "--instance-group-name-contains",
        group().name());
  }
}
