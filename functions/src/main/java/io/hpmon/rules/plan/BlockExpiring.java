package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Severity;
import io.hpmon.model.Stage;
import io.hpmon.model.Words;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.read.Lookup;
import io.hpmon.review.Draft;
import io.hpmon.review.TriageHint;
import io.hpmon.rules.reserved.Countdown;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A warning is due in the countdown to the time when AWS reclaims the instances of a block.
 *
 * @param read false if the plan could not be read, so that its times are the stored ones
 * @param removed the plan is no longer listed
 */
record BlockExpiring(
    Countdown due,
    boolean read,
    boolean removed,
    Supplier<Dependents> findDependents,
    Supplier<Impact> findImpact,
    List<Successor> successors,
    ExtensionAdvice advice)
    implements BlockFact {
  @Override
  public PlanBlock planBlock() {
    return advice.planBlock();
  }

  @Override
  public AlertType type() {
    return AlertType.RESERVATION_EXPIRING;
  }

  @Override
  public Severity severity() {
    return due.severity();
  }

  @Override
  public String fingerprint() {
    return due.progress().text();
  }

  @Override
  public ConditionFacts conditionFacts() {
    return due.conditionFacts(plan(), planBlock().reclaimTime(), dependents().drained());
  }

  @Override
  public Set<TriageHint> hints() {
    return dependents().drained()
        ? Set.of(TriageHint.DRAINED)
        : dependents().knownInUse() ? Set.of(TriageHint.AT_STAKE) : Set.of();
  }

  @Override
  public List<Runnable> lookups(Lookup.Source source) {
    return advice.lookups(source);
  }

  @Override
  public void writeText(Draft draft) {
    PlanBlock planBlock = planBlock();
    boolean begun = due.stage().equals(Stage.NOW);
    boolean drained = dependents().drained();
    Instant reclaim = planBlock.reclaimTime();
    String at = draft.when(reclaim);
    String ahead = Countdown.ahead(draft, reclaim);
    String title = begun ? "are being reclaimed now" : "are reclaimed " + ahead;
    String early = Words.span(Duration.between(reclaim, planBlock.end()));
    begin(draft, drained ? "expire unused " + ahead : title)
        .say(
            "AWS %s terminating %s at %s, %s before the reservation ends."
                .formatted(
                    begun ? "began" : "starts", Words.hardware(planBlock.block()), at, early))
        .detail("stage", due.stage().label())
        .detail("extendBy", plan().extendBy(planBlock.block()).orElse(null));
    if (!read) {
      draft.say(
          (removed
                  ? "The plan is no longer listed, but instances still run on it"
                  : "The plan cannot be read now")
              + ": these are its last known times.");
    }
    if (drained) {
      draft.say(
          "No work is affected: none of the instances is in use, and nothing is waiting for them.");
    } else {
      dependents().targets().stream()
          .flatMap(target -> Stream.ofNullable(target.effectOfExpiry()))
          .forEach(draft::say);
    }
    planBlock.sayNextBlock(draft);
    sayRecentUse(draft);
    ImpactWording.add(draft, impact(), dependents());
    advice.sayUse(draft);
    draft.detail("successors", successors.stream().map(Successor::details).toList());
    if (drained) {
      draft.step("To let the reservation expire, do nothing.");
    } else {
      saySuccessors(draft);
    }
    boolean canMove = !drained && !successors.isEmpty();
    advice.offer(
        draft, this, canMove ? "To keep these instances as well, " : "To keep the instances, ");
    if (!drained) {
      for (PlanTarget target : dependents().targets()) {
        draft.step(begun ? target.recoveryAdvice() : target.preparationAdvice(at));
      }
    }
  }

  @Override
  public void writeTextForThisAlert(Draft draft) {
    Countdown.offerSilence(draft, type(), plan());
  }

  /** A plan that is busy by day may be empty at the moment when the warning is sent. */
  private void sayRecentUse(Draft draft) {
    Integer inUse = plan().instancesInUse();
    if (inUse == null || due.recentPeak() <= inUse) {
      return;
    }
    String current = inUse == 0 ? "nothing" : Words.count(inUse, "instance");
    draft.say(
        "The plan has %s in use at this moment, but had up to %s in use in the last 24 hours."
            .formatted(current, Words.count(due.recentPeak(), "instance")));
    ImpactWording.nameEmptyGroups(draft, impact());
  }

  private void saySuccessors(Draft draft) {
    if (!successors.isEmpty()) {
      successors.stream().limit(3).forEach(successor -> draft.say(successor.inWords(draft)));
      draft.step(successors.get(0).moveAdvice());
    } else if (impact().allPlansKnown() && planBlock().block().instanceType() != null) {
      draft.say("No other plan can take this work.");
    }
  }

  @Override
  public Audience audience() {
    return impact().losses().stream()
        .map(loss -> Audience.ofCluster(loss.cluster().name()).withTeams(loss.teams()))
        .reduce(planBlock().audience(), Audience::plus);
  }

  private Dependents dependents() {
    return findDependents.get();
  }

  private Impact impact() {
    return findImpact.get();
  }
}
