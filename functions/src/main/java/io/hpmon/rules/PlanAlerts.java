package io.hpmon.rules;

import io.hpmon.model.Accelerator;
import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Plan;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What alerts about a whole plan say. */
final class PlanAlerts {
  private final Review review;
  private final Plan plan;

  PlanAlerts(Review review, Plan plan) {
    this.review = review;
    this.plan = plan;
  }

  /** Adds the step that shows a plan. Only its ARN finds one that another account shares. */
  static Draft describe(Draft draft, Review review, Plan plan, String advice) {
    String name = review.estate.scope().owns(plan.arn()) ? plan.name() : plan.arn();
    return draft.step(advice, "describe-training-plan", "--training-plan-name", name);
  }

  Finding failed() {
    Draft draft =
        draft(AlertType.PLAN_FAILED, "failed")
            .say(
                "Plan "
                    + plan.name()
                    + " is Failed, so its capacity"
                    + hardware()
                    + " is not reserved.")
            .quote("AWS gives the reason", plan.statusMessage())
            .detail("failureReason", plan.statusMessage())
            .step("If the payment failed, check the payment method and limits under Billing.")
            .step(
                "Buy a new plan, and point the instance groups and jobs that name this one at it.");
    return describe(draft, review, plan, "See what the plan was for:").build();
  }

  Finding removed() {
    boolean own = review.estate.scope().owns(plan.arn());
    return draft(AlertType.PLAN_REMOVED, "is no longer available")
        .say(
            "Plan "
                + plan.name()
                + hardware()
                + " has vanished from this account"
                + plan.lastEnd()
                    .map(end -> ", though it was to run until " + review.when(end))
                    .orElse("")
                + ". Nothing new can start on it.")
        .step(
            own
                ? "Ask AWS Support what became of it, quoting its ARN."
                : "Ask the account that owns it whether it was unshared in AWS RAM.")
        .step("Move the instance groups and jobs that name it to other capacity.")
        .build();
  }

  Finding idle(Usage usage, Instant since) {
    BigDecimal cost = usage.idleCostPerHour();
    String burn = cost == null ? "" : Words.money(cost, plan.currency()) + " an hour";
    List<Block> running = plan.runningBlocks(review.now());
    Accelerator chip = running.get(0).accelerator();
    boolean countable =
        chip.perInstance() > 0
            && running.stream().allMatch(block -> block.accelerator().equals(chip));
    return draft(
            AlertType.PLAN_IDLE,
            "has "
                + usage.idle()
                + " of "
                + Words.count(usage.running(), "instance")
                + " idle"
                + (cost == null ? "" : ": " + burn))
        .say(
            "Plan "
                + plan.name()
                + " has been under "
                + review.thresholds().idleBelowPercent()
                + "% in use since "
                + review.when(since)
                + ".")
        .say(
            "Idle now: "
                + Words.count(usage.idle(), "instance")
                + (countable
                    ? " (" + usage.idle() * chip.perInstance() + " " + chip.plural() + ")"
                    : "")
                + (cost == null
                    ? ", paid for in advance."
                    : ", paid for in advance at " + burn + "."))
        .detail("idleInstances", usage.idle())
        .detail("idleCostPerHour", cost == null ? null : Fields.number(cost.doubleValue()))
        .detail("currency", plan.currency())
        .step(
            "Raise the target count of an instance group on the plan, or start jobs that name it.")
        .step("If your teams have no use for it, share it with another account through AWS RAM.")
        .build();
  }

  Finding unhealthy(Plan.Health health, Instant since) {
    Draft draft =
        draft(
                AlertType.PLAN_UNHEALTHY,
                "has " + Words.count(health.unhealthy(), "unhealthy instance"))
            .say(
                "Plan "
                    + plan.name()
                    + " has had unhealthy instances since "
                    + review.when(since)
                    + ". They are paid for and cannot run work.")
            .quote(
                "Spare instances available",
                health.spare() == null ? null : health.spare().toString())
            .detail("unhealthyInstances", health.unhealthy())
            .detail("spareInstances", health.spare());
    return describe(draft, review, plan, "See whether AWS has replaced them yet:")
        .step("If the count stays above zero, open a case with AWS Support, quoting the plan ARN.")
        .build();
  }

  Finding unattached(Instant start) {
    return draft(
            AlertType.PLAN_UNATTACHED,
            "starts in "
                + Words.span(Duration.between(review.now(), start))
                + " with no instance group on it")
        .say(
            "Plan "
                + plan.name()
                + hardware()
                + " starts at "
                + review.when(start)
                + ". No instance group in this account and Region names it, so it would be paid for"
                + " and unused.")
        .detail("startTime", start)
        .step(
            "Add an instance group with this TrainingPlanArn to a cluster in the zone of the plan."
                + " To find one:",
            "list-clusters")
        .step("If another account will use the plan, there is nothing to do.")
        .build();
  }

  private String hardware() {
    List<String> kinds = plan.blocks().stream().map(Words::hardware).distinct().toList();
    return kinds.isEmpty() ? "" : " of " + Words.list(kinds);
  }

  private Draft draft(AlertType type, String what) {
    Draft draft =
        review
            .draft(type)
            .title("Plan " + plan.name() + " " + what)
            .detail("plan", plan.name())
            .detail("planArn", plan.arn())
            .detail("status", plan.status());
    plan.blocks().forEach(block -> draft.accelerator(block.accelerator()));
    return draft;
  }
}
