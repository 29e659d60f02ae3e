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
import java.util.stream.Stream;

/** A stage of a countdown is due. */
record BlockExpiring(
    PlanBlock planBlock,
    Countdown due,
    Source source,
    Dependents dependents,
    Impact impact,
    List<Successor> successors,
    ExtensionAdvice advice)
    implements BlockFact {

  /** Where the times come from. */
  enum Source {
    READ,
    STORED,
    REMOVED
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
    return ConditionFacts.ofCountdown(
        due.progress(), planBlock.reclaimTime(), dependents.drained());
  }

  @Override
  public Set<TriageHint> hints() {
    return dependents.drained()
        ? Set.of(TriageHint.DRAINED)
        : dependents.certain() ? Set.of(TriageHint.AT_STAKE) : Set.of();
  }

  @Override
  public List<Runnable> lookups(Lookup.Source source) {
    return advice.lookups(source);
  }

  @Override
  public void writeText(Draft draft) {
    boolean begun = due.stage().equals(Stage.NOW);
    Instant reclaim = planBlock.reclaimTime();
    begin(
            draft,
            dependents.drained()
                ? "run out unused " + Countdown.ahead(draft, reclaim)
                : begun
                    ? "are being reclaimed now"
                    : "are reclaimed " + Countdown.ahead(draft, reclaim))
        .say(
            "AWS "
                + (begun ? "began" : "starts")
                + " terminating "
                + Words.hardware(planBlock.block())
                + " at "
                + draft.when(reclaim)
                + ", "
                + Words.span(Duration.between(reclaim, planBlock.end()))
                + " before the reservation ends.")
        .detail("stage", due.stage().label())
        .detail("extendBy", plan().extendBy(planBlock.block()).orElse(null));
    if (source != Source.READ) {
      draft.say(
          (source == Source.STORED
                  ? "The plan cannot be read at present"
                  : "The plan is no longer listed, but instances still run on it")
              + ": these are its last known times.");
    }
    if (dependents.drained()) {
      draft.say("Nothing is at stake: none of them is in use, and nothing is waiting for them.");
    } else {
      dependents.uses().stream()
          .flatMap(target -> Stream.ofNullable(target.atTheEnd()))
          .forEach(draft::say);
    }
    planBlock.resumption(draft);
    sayRecentUse(draft);
    ImpactWording.add(draft, impact, dependents);
    advice.sayUse(draft);
    draft.detail("successors", successors.stream().map(Successor::details).toList());
    if (dependents.drained()) {
      draft.step("To let it run out, do nothing.");
    } else {
      succession(draft);
    }
    advice.offer(
        draft,
        this,
        successors.isEmpty() || dependents.drained()
            ? "To keep the instances, "
            : "To keep these instances as well, ");
    if (!dependents.drained()) {
      dependents
          .uses()
          .forEach(
              target -> draft.step(begun ? target.rescue() : target.prepare(draft.when(reclaim))));
    }
  }

  @Override
  public void writeTextForThisAlert(Draft draft) {
    Countdown.offerSilence(draft, type(), plan());
  }

  /** A plan that is full by day may be empty when its warning falls. */
  private void sayRecentUse(Draft draft) {
    Integer inUse = plan().instancesInUse();
    if (inUse == null || due.recentPeak() <= inUse) {
      return;
    }
    draft.say(
        "The plan has "
            + (inUse == 0 ? "nothing" : Words.count(inUse, "instance"))
            + " in use at this moment, but had up to "
            + Words.count(due.recentPeak(), "instance")
            + " in use in the last 24 hours.");
    ImpactWording.nameEmptyGroups(draft, impact);
  }

  private void succession(Draft draft) {
    if (!successors.isEmpty()) {
      successors.stream().limit(3).forEach(successor -> draft.say(successor.inWords(draft)));
      draft.step(successors.get(0).use().moveTo(successors.get(0).plan().name()));
    } else if (impact.allPlansKnown() && planBlock.block().instanceType() != null) {
      draft.say("No other plan can take this work.");
    }
  }

  @Override
  public Audience audience() {
    return impact.losses().stream()
        .map(loss -> Audience.ofCluster(loss.cluster().name()).withTeams(loss.teams()))
        .reduce(planBlock.audience(), Audience::plus);
  }
}
