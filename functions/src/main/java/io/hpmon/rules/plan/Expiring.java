package io.hpmon.rules.plan;

import io.hpmon.model.AlertType;
import io.hpmon.model.Basis;
import io.hpmon.model.Progress;
import io.hpmon.model.Severity;
import io.hpmon.model.Stage;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * A stage of a countdown is due.
 *
 * @param seen false if it runs on stored times
 */
record Expiring(
    PlanBlock at, Stage stage, Progress progress, Severity severity, boolean seen, Impact impact)
    implements BlockFact {
  @Override
  public AlertType type() {
    return AlertType.RESERVATION_EXPIRING;
  }

  @Override
  public String fingerprint() {
    return progress.text();
  }

  @Override
  public Basis basis() {
    return Basis.ofCountdown(progress, at.reclaimTime());
  }

  @Override
  public void word(Draft draft) {
    boolean begun = stage.equals(Stage.NOW);
    Instant reclaim = at.reclaimTime();
    Optional<Instant> extendBy = plan().extendBy(at.block());
    begin(
            draft,
            begun ? "are being reclaimed now" : "are reclaimed " + PlanBlock.ahead(draft, reclaim))
        .say(
            "AWS "
                + (begun ? "began" : "starts")
                + " terminating "
                + Words.hardware(at.block())
                + " at "
                + draft.when(reclaim)
                + ", "
                + Words.span(Duration.between(reclaim, at.end()))
                + " before the reservation ends.")
        .detail("stage", stage.label())
        .detail("extendBy", extendBy.orElse(null));
    if (!seen) {
      draft.say("The plan cannot be read at present: these are its last known times.");
    }
    at.resumption(draft);
    ImpactWording.add(draft, impact, plan());
    extendBy
        .filter(draft.now()::isBefore)
        .ifPresent(
            by ->
                draft.step(
                    "To keep the instances, find an extension and buy it with extend-training-plan"
                        + " before "
                        + draft.when(by)
                        + ":",
                    "search-training-plan-offerings",
                    "--training-plan-arn",
                    plan().arn()));
    draft.step(
        begun
            ? "Save what you can from the nodes that are left, and resume from the last checkpoint"
                + " in S3 or FSx."
            : "Have running jobs write a checkpoint to S3 or FSx before "
                + draft.when(reclaim)
                + ".");
  }
}
