package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.Audience;
import io.hpmon.model.Block;
import io.hpmon.model.Fields;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A block with its plan, and the words and details that all its alerts share. */
record PlanBlock(Plan plan, Block block) {
  AlertSubject subject() {
    return new AlertSubject(
        plan.subjectOf(block),
        plan.name(),
        block.arn() == null ? List.of(plan.idOf(block)) : List.of());
  }

  Instant start() {
    return requireNonNull(block.start());
  }

  Instant end() {
    return requireNonNull(block.end());
  }

  Instant reclaimTime() {
    return plan.reclaimTime(block, end());
  }

  Audience audience() {
    return Audience.NONE.withAccelerators(Stream.of(block.accelerator()));
  }

  /** {@code title} follows the capacity, as in "128 H100 GPUs of plan llm". */
  Draft begin(Draft draft, String title) {
    return draft
        .details(details())
        .title(Words.chips(block) + " of plan " + plan.name() + " " + title);
  }

  Map<String, Object> details() {
    return new Fields()
        .put("plan", plan.name())
        .put(Detail.PLAN_ARN.name(), plan.arn())
        .put(Detail.STATUS.name(), block.status())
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
        .put("accelerator", block.accelerator().details(block.instances()))
        .toMap();
  }

  String hardware() {
    return Words.hardware(block)
        + (block.availabilityZone() == null ? "" : " in " + block.availabilityZone());
  }

  String reclaimSentence(Draft draft) {
    return block.end() == null
        ? ""
        : " AWS starts terminating the instances at " + draft.when(reclaimTime()) + ".";
  }

  void sayNextBlock(Draft draft) {
    Instant next = plan.resumesAfter(block).orElse(null);
    if (next != null) {
      draft.say("The next block of the plan starts at " + draft.when(next) + ".");
      draft.detail("resumesAt", next);
    }
  }
}
