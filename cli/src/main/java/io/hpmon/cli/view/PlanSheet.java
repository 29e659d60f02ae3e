package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanBook;
import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Extension;
import io.hpmon.model.Fields;
import io.hpmon.model.Governed;
import io.hpmon.model.Meter;
import io.hpmon.model.Plan;
import io.hpmon.model.Purchase;
import io.hpmon.model.Quota;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Terms;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.rules.plan.Renewals;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one plan.
 *
 * @param plan null once only the ledger has it
 */
@Internal
public record PlanSheet(Observation seen, PlanBook book, @Nullable Plan plan) {
  public Map<String, Object> facts() {
    return new Fields()
        .put("plan", book.terms().name())
        .put("planArn", book.terms().arn())
        .put("scope", book.scope().id())
        .put("status", status())
        .put("currency", book.terms().currency())
        .put("usedPercent", month().usedPercent().orElse(null))
        .toMap();
  }

  public String heading() {
    return Text.line(
            (plan == null ? book.terms().name() : Words.capitalized(plan.named()))
                + " is "
                + status()
                + month()
                    .usedPercent()
                    .map(
                        percent ->
                            ", and was "
                                + percent
                                + "% in use in the known hours of the last 30 days")
                    .orElse("")
                + ".")
        + "\n"
        + Text.line(book.terms().arn());
  }

  public List<Table> tables() {
    return plan == null
        ? List.of(fees(), days())
        : reservation()
            ? List.of(blocks(plan), days())
            : List.of(
                blocks(plan), fees(), extensions(plan), days(), users(plan), successors(plan));
  }

  /** A Capacity Reservation has no fee and no extensions, and no group names one. */
  public boolean reservation() {
    return plan != null && plan.blocks().stream().anyMatch(Block::reservation);
  }

  private String status() {
    return plan == null ? "no longer listed" : String.valueOf(plan.status());
  }

  private Charge month() {
    return book.over(seen.now().minus(Meter.RECENT), seen.now());
  }

  private Table blocks(Plan plan) {
    var rows =
        new OutputTable<>(
            "Blocks",
            "blocks",
            Output.PlanBlockRow.class,
            "Status",
            "Instances",
            "Zone",
            "Start",
            "End",
            "Instance count",
            "Instance type");
    plan.blocks()
        .forEach(
            block ->
                rows.add(
                    new Output.PlanBlockRow(
                        block.status(),
                        Words.hardware(block),
                        block.availabilityZone(),
                        block.start(),
                        block.openEnded() ? null : block.end(),
                        block.instanceCount(),
                        block.instanceType()),
                    seen.zone()));
    return rows.table().hiding("Instance count", "Instance type");
  }

  private Table fees() {
    Terms terms = book.terms();
    var rows =
        new OutputTable<>(
            "Fees" + (terms.currency() == null ? "" : ", in " + Text.line(terms.currency())),
            "fees",
            Output.FeeRow.class,
            "From",
            "Until",
            "Fee",
            "An instance-hour",
            "Estimated");
    terms
        .rates()
        .forEach(
            rate ->
                rows.add(
                    new Output.FeeRow(
                        rate.from(),
                        rate.to(),
                        rate.priceOf(terms.reserved(rate.from(), rate.to()), 2),
                        rate.priceOf(3600, 2),
                        rate.estimated()),
                    seen.zone()));
    return rows.table();
  }

  private Table extensions(Plan plan) {
    Purchase purchase = Purchase.of(plan);
    var rows =
        new OutputTable<>(
            "Extensions" + (purchase.history() == null ? ", whose history has not been read" : ""),
            "extensions",
            Output.ExtensionRow.class,
            "Status",
            "From",
            "Until",
            "Fee",
            "Currency");
    purchase.extensions().stream()
        // What failed came before what replaced it.
        .sorted(Comparator.comparing(Extension::start).thenComparing(one -> !one.failed()))
        .forEach(
            one ->
                rows.add(
                    new Output.ExtensionRow(
                        one.status(),
                        one.start(),
                        one.end(),
                        one.price().orElse(null),
                        one.currency()),
                    seen.zone()));
    return rows.table();
  }

  private Table days() {
    var rows =
        new OutputTable<>(
            "Instance-hours by UTC day",
            "days",
            Output.DayRow.class,
            "Day",
            "Hours",
            "Used",
            "Idle",
            "Unknown",
            "Estimated",
            "Cost",
            "Idle cost");
    book.byDay(Instant.EPOCH, seen.now())
        .forEach(
            (day, charge) ->
                rows.add(
                    new Output.DayRow(
                        LocalDate.ofInstant(day, ZoneOffset.UTC).toString(),
                        charge.reservedHours(),
                        charge.usedHours(),
                        charge.idleHours(),
                        charge.unknownHours(),
                        charge.estimatedHours(),
                        book.priced() ? charge.cost() : null,
                        book.priced() ? charge.idleCost() : null),
                    seen.zone()));
    return rows.table();
  }

  private Table users(Plan plan) {
    var rows =
        new OutputTable<>(
            "Instance groups on it",
            "groups",
            Output.UserRow.class,
            "Cluster",
            "Group",
            "Current",
            "Target",
            "Teams",
            "Scope");
    for (ScopeState state : seen.states()) {
      for (Cluster cluster : state.live(Cluster.class)) {
        List<Quota> quotas = Quota.enabledOn(cluster, state.live(Governed.class).stream());
        cluster.groups().stream()
            .filter(group -> plan.arn().equals(group.planArn()))
            .forEach(
                group ->
                    rows.add(
                        new Output.UserRow(
                            cluster.name(),
                            group.name(),
                            group.currentCount(),
                            group.targetCount(),
                            group.countsByType().keySet().stream()
                                .flatMap(type -> Quota.teams(quotas, type).stream())
                                .distinct()
                                .toList(),
                            state.scope().id()),
                        seen.zone()));
      }
    }
    return rows.table().scoped(seen.states().size() > 1);
  }

  private Table successors(Plan plan) {
    var rows =
        new OutputTable<>(
            "Plans that can take its work",
            "successors",
            Output.SuccessorRow.class,
            "Plan",
            "Start",
            "Instances",
            "Gap in minutes");
    seen.states().stream()
        .filter(state -> state.scope().equals(book.scope()))
        .flatMap(state -> Renewals.successors(state, plan, seen.now()).stream())
        .forEach(
            one ->
                rows.add(
                    new Output.SuccessorRow(
                        one.plan(), one.start(), one.instances(), (int) one.gap().toMinutes()),
                    seen.zone()));
    return rows.table();
  }
}
