package io.hpmon.rules;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.Accelerator;
import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Plan;
import io.hpmon.model.Severity;
import io.hpmon.model.Stage;
import io.hpmon.model.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** What alerts about one block say. */
final class BlockAlerts {
  private final Review review;
  private final Plan plan;
  private final Block block;

  BlockAlerts(Review review, Plan plan, Block block) {
    this.review = review;
    this.plan = plan;
    this.block = block;
  }

  String key(AlertType type) {
    return bare(type).key();
  }

  Draft draft(AlertType type) {
    return bare(type).details(details()).accelerator(block.accelerator());
  }

  Map<String, Object> details() {
    Accelerator chip = block.accelerator();
    int chips = chip.perInstance() * block.instances();
    return new Fields()
        .put("plan", plan.name())
        .put("planArn", plan.arn())
        .put("status", block.status())
        .put("capacityType", block.capacityType())
        .put("instanceType", block.instanceType())
        .put("instanceCount", block.instanceCount())
        .put("ultraServerType", block.ultraServerType())
        .put("ultraServerCount", block.ultraServerCount())
        .put("availabilityZone", block.availabilityZone())
        .put("durationMinutes", block.durationMinutes())
        .put("startTime", block.start())
        .put("endTime", block.end())
        .put("reclaimTime", block.end() == null ? null : reclaimTime())
        .put(
            "accelerator",
            new Fields()
                .put("type", chip.type().name())
                .put("manufacturer", chip.manufacturer())
                .put("name", chip.name())
                .put("count", chips == 0 ? null : chips)
                .toMap())
        .toMap();
  }

  Finding starting(Stage stage) {
    Instant start = requireNonNull(block.start());
    return draft(AlertType.RESERVATION_STARTING)
        .title(capacity() + " start " + ahead(start))
        .say(
            hardware()
                + " become available at "
                + review.when(start)
                + ", and are paid for from then on.")
        .detail("stage", stage.label())
        .step("Have the instance group or the jobs, and their data, ready by then.")
        .build();
  }

  Finding started() {
    Draft draft =
        draft(AlertType.RESERVATION_STARTED)
            .title(capacity() + " are now available")
            .say(hardware() + " are active." + until());
    return PlanAlerts.describe(draft, review, plan, "Check that the instances come into use:")
        .build();
  }

  Finding late() {
    Draft draft =
        draft(AlertType.RESERVATION_LATE)
            .title(capacity() + " have not started")
            .say(
                hardware()
                    + " were due at "
                    + review.when(requireNonNull(block.start()))
                    + ", but the block is still "
                    + block.status()
                    + ". Reserved time is passing.")
            .quote("AWS says of the plan", plan.statusMessage());
    return PlanAlerts.describe(draft, review, plan, "See whether the payment went through:")
        .step("If it did, open a case with AWS Support now, quoting the plan ARN.")
        .build();
  }

  Finding expiring(Stage stage, Severity severity) {
    Instant end = requireNonNull(block.end());
    boolean begun = stage.equals(Stage.NOW);
    Draft draft =
        draft(AlertType.RESERVATION_EXPIRING)
            .severity(severity)
            .title(
                capacity()
                    + (begun
                        ? " are being reclaimed now"
                        : " are reclaimed " + ahead(reclaimTime())))
            .say(
                "AWS "
                    + (begun ? "began" : "starts")
                    + " terminating "
                    + Words.hardware(block)
                    + " at "
                    + review.when(reclaimTime())
                    + ", "
                    + Words.span(Duration.between(reclaimTime(), end))
                    + " before the reservation ends.")
            .detail("stage", stage.label())
            .detail("extendBy", plan.extendBy(block).orElse(null));
    if (!review.seen()) {
      draft.say("The plan cannot be read at present: these are its last known times.");
    }
    resumption(draft);
    Impact.add(draft, review.estate, plan, block);
    plan.extendBy(block)
        .filter(review.now()::isBefore)
        .ifPresent(
            by ->
                draft.step(
                    "To keep the instances, find an extension and buy it with extend-training-plan"
                        + " before "
                        + review.when(by)
                        + ":",
                    "search-training-plan-offerings",
                    "--training-plan-arn",
                    plan.arn()));
    return draft
        .step(
            begun
                ? "Save what you can from the nodes that are left, and resume from the last"
                    + " checkpoint in S3 or FSx."
                : "Have running jobs write a checkpoint to S3 or FSx before "
                    + review.when(reclaimTime())
                    + ".")
        .build();
  }

  Finding handover() {
    return draft(AlertType.RESERVATION_HANDOVER)
        .title(capacity() + " may be replaced " + ahead(reclaimTime()))
        .say(
            "One block of "
                + hardware()
                + " ends at "
                + review.when(requireNonNull(block.end()))
                + ", just as the next begins.")
        .say(
            "If the two were bought together, AWS may terminate the instances from "
                + review.when(reclaimTime())
                + " and start new ones. If the second is an extension, they keep running.")
        .step(
            "Have running jobs write a checkpoint to S3 or FSx before "
                + review.when(reclaimTime())
                + ".")
        .build();
  }

  Finding extended(Instant previousEnd) {
    return draft(AlertType.RESERVATION_EXTENDED)
        .title(capacity() + " now run until " + Words.utc(requireNonNull(block.end())))
        .say(
            "The reservation of "
                + hardware()
                + " was to end at "
                + review.when(previousEnd)
                + ", and has been extended."
                + until())
        .detail("previousEndTime", previousEnd)
        .step("Call off any drain or shutdown that was planned for the old end.")
        .build();
  }

  Finding expired() {
    Draft draft =
        draft(AlertType.RESERVATION_EXPIRED)
            .title(capacity() + " have expired")
            .say("The reservation of " + hardware() + " is over.");
    resumption(draft);
    return draft
        .step(
            plan.resumesAfter(block).isPresent()
                ? "Leave the instance groups on the plan, and resume jobs from their checkpoints"
                    + " when it starts again."
                : "Move the instance groups on this plan to other capacity, or scale them to zero.")
        .build();
  }

  Finding failed() {
    Draft draft =
        draft(AlertType.RESERVATION_FAILED)
            .title(capacity() + " failed to be reserved")
            .say(
                "A block of "
                    + hardware()
                    + (block.start() == null ? "" : ", from " + review.when(block.start()) + ",")
                    + " is Failed, so those instances will not come. The plan itself has not"
                    + " failed.")
            .quote("AWS says of the plan", plan.statusMessage());
    return PlanAlerts.describe(draft, review, plan, "See which blocks remain:")
        .step("Check the payment under Billing, and reserve other capacity for the gap.")
        .build();
  }

  private void resumption(Draft draft) {
    plan.resumesAfter(block)
        .ifPresent(
            next ->
                draft
                    .say("The next block of the plan starts at " + review.when(next) + ".")
                    .detail("resumesAt", next));
  }

  private Draft bare(AlertType type) {
    var draft = new Draft(review.estate.scope(), type, plan.subjectOf(block), plan.name());
    return block.arn() == null ? draft.part(plan.idOf(block)) : draft;
  }

  private Instant reclaimTime() {
    return plan.reclaimTime(block, requireNonNull(block.end()));
  }

  private String until() {
    return block.end() == null
        ? ""
        : " AWS starts terminating the instances at " + review.when(reclaimTime()) + ".";
  }

  private String ahead(Instant moment) {
    return (review.now().isBefore(moment)
            ? "in " + Words.span(Duration.between(review.now(), moment))
            : "now")
        + " ("
        + Words.utc(moment)
        + ")";
  }

  private String capacity() {
    return Words.chips(block) + " of plan " + plan.name();
  }

  private String hardware() {
    return Words.hardware(block)
        + (block.availabilityZone() == null ? "" : " in " + block.availabilityZone());
  }
}
