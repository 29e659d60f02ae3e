package io.hpmon.cli.plan;

import static java.util.Objects.requireNonNull;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Fields;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.Plan;
import io.hpmon.model.Quota;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.gpu.GpuUse;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.rules.plan.Renewals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code hpmon plan} shows about one training plan or reservation.
 *
 * @param reserved null if AWS no longer lists the capacity, so that only the ledger has it
 */
record PlanDetails(Observation observation, PlanCosts costs, @Nullable Reserved reserved) {
  Map<String, Object> summaryJson() {
    return new Fields()
        .put("plan", costs.terms().name())
        .put("planArn", costs.terms().arn())
        .put("scope", costs.scope().id())
        .put("status", status())
        .put("currency", costs.terms().currency())
        .put("usedPercent", last30Days().usedPercent().orElse(null))
        .put("gpuPercent", gpuPercent().orElse(null))
        .put("peakInstances", peak().orElse(null))
        .toMap();
  }

  String heading() {
    String name = reserved == null ? costs.terms().name() : Words.capitalized(reserved.named());
    String use =
        last30Days()
            .usedPercent()
            .map(
                percent ->
                    ", and was " + percent + "% in use in the known hours of the last 30 days")
            .orElse("");
    return Stream.of(
            Optional.of(name + " is " + status() + use + "."),
            gpuPercent()
                .map(percent -> "The GPUs of its clusters were " + percent + "% busy on average."),
            peak()
                .map(
                    peak ->
                        "The highest use at one time was " + Words.count(peak, "instance") + "."),
            end(),
            Optional.of(costs.terms().arn()))
        .flatMap(Optional::stream)
        .map(Text::line)
        .collect(Collectors.joining("\n"));
  }

  /** What can take its work, and whether it is ready to start. */
  List<Table> forDecisions() {
    var tables = new ArrayList<Table>();
    if (reserved instanceof Plan plan) {
      tables.add(successors(plan));
      Table checks =
          ReadinessTable.of(observation, other -> other.arn().equals(plan.arn())).hiding("Plan");
      if (!checks.rows().isEmpty()) {
        tables.add(checks);
      }
    }
    return tables;
  }

  /** No instance group names a reservation, and only prepaid capacity has fees and extensions. */
  List<Table> background() {
    if (reserved == null) {
      return List.of(fees());
    }
    var tables = new ArrayList<Table>();
    if (reserved instanceof Plan plan) {
      tables.add(instanceGroups(plan));
    }
    tables.add(blocks(reserved));
    Purchase purchase = reserved.bought();
    if (purchase != null) {
      tables.addAll(List.of(fees(), extensions(purchase)));
    }
    return tables;
  }

  /** When it ends, and by when an extension must be bought. */
  private Optional<String> end() {
    Instant now = observation.now();
    Block last =
        reserved == null
            ? null
            : reserved.lastBlock().filter(block -> !block.over(now)).orElse(null);
    if (reserved == null || last == null) {
      return Optional.empty();
    }
    Instant end = requireNonNull(last.end());
    String deadline =
        reserved
            .extendBy(last)
            .filter(now::isBefore)
            .map(
                by ->
                    " To keep it longer, extend it before "
                        + Words.when(by, observation.zone())
                        + ".")
            .orElse("");
    return Optional.of(
        "It ends in "
            + Words.span(Duration.between(now, end))
            + ", at "
            + Words.when(end, observation.zone())
            + "."
            + deadline);
  }

  private Optional<Number> gpuPercent() {
    return GpuUse.of(observation.states(), costs.terms().arn(), observation.now()).percent();
  }

  private Optional<Integer> peak() {
    return costs.mostInUse(observation.now().minus(UsageMeter.RECENT), observation.now()).stream()
        .boxed()
        .findFirst();
  }

  private String status() {
    return reserved == null ? "no longer listed" : String.valueOf(reserved.status());
  }

  private Charge last30Days() {
    return costs.last30Days(observation.now());
  }

  private Table blocks(Reserved capacity) {
    return new TableBuilder<Block>("Blocks", "blocks")
        .column("Status", "status", Block::status)
        .column("Instances", "instances", Words::hardware)
        .column("Zone", "availabilityZone", Block::availabilityZone)
        .column("Start", "startTime", block -> time(block.start()))
        .column("End", "endTime", block -> time(block.end()))
        .jsonOnly("instanceCount", Block::instanceCount)
        .jsonOnly("instanceType", Block::instanceType)
        .build(capacity.blocks());
  }

  private Table fees() {
    BillingTerms terms = costs.terms();
    String title = "Fees" + (terms.currency() == null ? "" : ", in " + Text.line(terms.currency()));
    return new TableBuilder<BillingTerms.Rate>(title, "fees")
        .column("From", "startTime", rate -> time(rate.from()))
        .column("Until", "endTime", rate -> time(rate.to()))
        .column(
            "Fee",
            "fee",
            rate -> Cell.decimal(rate.priceOf(terms.instanceSeconds(rate.from(), rate.to()), 2)))
        .column("Per instance-hour", "perInstanceHour", rate -> Cell.decimal(rate.priceOf(3600, 2)))
        .column("Estimated", "estimated", BillingTerms.Rate::estimated)
        .build(terms.rates());
  }

  private Table extensions(Purchase purchase) {
    String title =
        "Extensions"
            + (purchase.history() == null ? " (the extension history has not been read)" : "");
    // A failed extension is listed before the one that replaced it, which has the same start.
    Comparator<Extension> order =
        Comparator.comparing(Extension::start).thenComparing(extension -> !extension.failed());
    return new TableBuilder<Extension>(title, "extensions")
        .column("Status", "status", Extension::status)
        .column("From", "startTime", extension -> time(extension.start()))
        .column("Until", "endTime", extension -> time(extension.end()))
        .column("Fee", "fee", LookupTables::fee)
        .column("Currency", "currency", Extension::currency)
        .build(purchase.extensions().stream().sorted(order).toList());
  }

  private Table instanceGroups(Plan plan) {
    record Row(Scope scope, Cluster cluster, Group group, List<String> teams) {}
    var rows = new ArrayList<Row>();
    for (ScopeState state : observation.states()) {
      for (Cluster cluster : state.live(Cluster.class)) {
        List<Quota> quotas = Quota.enabledOn(cluster, state.live(Governed.class).stream());
        cluster.groups().stream()
            .filter(group -> plan.arn().equals(group.planArn()))
            .forEach(
                group -> rows.add(new Row(state.scope(), cluster, group, teams(group, quotas))));
      }
    }
    return new TableBuilder<Row>("Instance groups on it", "groups")
        .column("Cluster", "cluster", row -> row.cluster().name())
        .column("Group", "instanceGroup", row -> row.group().name())
        .column("Current", "current", row -> row.group().currentCount())
        .column("Target", "target", row -> row.group().targetCount())
        .column("Teams", "teams", Row::teams)
        .scope(observation.manyScopes(), Row::scope)
        .build(rows);
  }

  private static List<String> teams(Group group, List<Quota> quotas) {
    return group.countsByType().keySet().stream()
        .flatMap(type -> Quota.teams(quotas, type).stream())
        .distinct()
        .toList();
  }

  private Table successors(Plan plan) {
    List<Renewals.Next> successors =
        observation.states().stream()
            .filter(state -> state.scope().equals(costs.scope()))
            .flatMap(state -> Renewals.successors(state, plan, observation.now()).stream())
            .toList();
    return new TableBuilder<Renewals.Next>("Plans that can take its work", "successors")
        .column("Plan", "plan", Renewals.Next::plan)
        .column("Start", "startTime", next -> time(next.start()))
        .column("Instances", "instanceCount", Renewals.Next::instances)
        .column("Gap in minutes", "gapMinutes", next -> next.gap().toMinutes())
        .build(successors);
  }

  private Cell time(@Nullable Instant time) {
    return Cell.time(time, observation.zone());
  }
}
