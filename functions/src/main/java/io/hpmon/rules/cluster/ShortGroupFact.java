package io.hpmon.rules.cluster;

import io.hpmon.model.Accelerator;
import io.hpmon.model.Fields;
import io.hpmon.model.Plan;
import io.hpmon.model.Reading;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import io.hpmon.review.ScopeView;
import java.math.BigDecimal;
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

  /** Says what the shortage means for users, which depends on the group's Slurm role. */
  default void sayEffect(Draft draft) {
    boolean none = Objects.equals(group().currentCount(), 0);
    if (group().controller()) {
      draft.say(
          none
              ? "This group is the Slurm controller, so no job can be submitted."
              : "This group is the Slurm controller. Jobs can be submitted as long as one of its"
                  + " instances works.");
    } else if ("Login".equals(group().slurmRole())) {
      draft.say(
          none
              ? "Nobody can log in through this group."
              : "People can log in only through the instances that are left.");
    } else if (group().belowTarget()) {
      draft.say(
          none ? "Nothing can run on this group." : "Jobs that need the whole group cannot run.");
    }
  }

  /** Says what the missing instances cost. Only those that the plan holds are prepaid. */
  default void sayCost(Draft draft, int missing) {
    Reading reading = view().reading(group().planArn());
    if (reading == null || !(reading.resource() instanceof Plan plan)) {
      return;
    }
    int prepaid = Math.min(missing, plan.runningInstances(draft.now()) - group().instances());
    BigDecimal cost = plan.terms().hourlyCost(prepaid, draft.now()).orElse(null);
    if (cost == null || prepaid <= 0) {
      return;
    }
    String allMissing = missing == 1 ? "The missing instance" : "The missing instances";
    String instances = prepaid < missing ? "Of the missing instances, " + prepaid : allMissing;
    String price = plan.name() + ", at " + Words.money(cost, plan.currency()) + " an hour.";
    draft
        .say(instances + (prepaid == 1 ? " is" : " are") + " prepaid on plan " + price)
        .detail("costPerHour", Fields.number(cost.doubleValue()))
        .detail("currency", plan.currency());
  }
}
