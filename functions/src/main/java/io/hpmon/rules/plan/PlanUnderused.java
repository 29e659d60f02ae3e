package io.hpmon.rules.plan;

import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Too little of a plan's last week was used. */
record PlanUnderused(Plan plan, Dependents dependents, PlanCosts costs, Charge week)
    implements PlanFact {
  static final Duration EVERY = Duration.ofDays(30);

  @Override
  public Duration recursAfter() {
    return EVERY;
  }

  @Override
  public AlertType type() {
    return AlertType.PLAN_UNDERUSED;
  }

  @Override
  public void writeText(Draft draft) {
    Number percent = week.usedPercent().orElseThrow();
    BigDecimal cost = costs.priced() ? week.idleCost() : null;
    Instant end = costs.terms().end().orElseThrow();
    String wasted = cost == null ? "" : ": " + Words.money(cost, plan.currency()) + " idle";
    begin(draft, "was only " + percent + "% used in the last 7 days" + wasted)
        .say(
            "Of the %s instance-hours that plan %s%s reserved in the last 7 days, %s were idle."
                .formatted(week.reserved() / 3600, plan.name(), ofHardware(), week.idle() / 3600))
        .detail("usedPercent", percent)
        .detail("idleCost", cost)
        .detail("currency", plan.currency());
    sayWhatCouldNotBeUsed(draft);
    if (cost != null) {
      BigDecimal remainingCost = costs.over(draft.now(), end).cost();
      BigDecimal unused =
          remainingCost
              .multiply(BigDecimal.valueOf(week.unwanted()))
              .divide(BigDecimal.valueOf(week.reserved()), 0, RoundingMode.HALF_UP);
      draft.say(
          "At this rate, another %s will be unused by the end of the plan, %s."
              .formatted(Words.money(unused, plan.currency()), draft.when(end)));
    }
    PlanIdle.adviseMoreUse(draft, this, dependents);
    draft.command(
        "When you buy the next plan, choose its size from the use of this plan. To see the use so"
            + " far:",
        List.of("hpmon", "plan", plan.name()));
  }

  private void sayWhatCouldNotBeUsed(Draft draft) {
    var parts = new ArrayList<String>();
    if (week.unavailable() >= 3600) {
      parts.add("instance groups wanted " + week.unavailable() / 3600 + " and did not get them");
    }
    if (week.spare() >= 3600) {
      parts.add("UltraServers kept " + week.spare() / 3600 + " for spares");
    }
    if (!parts.isEmpty()) {
      String worth =
          costs.priced() ? ", worth " + Words.money(week.unwantedCost(), plan.currency()) : "";
      draft.say(
          "Of the idle hours, %s. That leaves %s that could have been used%s."
              .formatted(String.join(", and ", parts), week.unwanted() / 3600, worth));
    }
  }
}
