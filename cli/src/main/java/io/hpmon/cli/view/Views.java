package io.hpmon.cli.view;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.delivery.Headline;
import io.hpmon.model.Alert;
import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.Holding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Quota;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The present state as tables. */
public final class Views {
  private final List<ScopeState> states;
  private final Instant now;
  private final ZoneId zone;

  public Views(Observation seen) {
    this.states = seen.states();
    this.now = seen.now();
    this.zone = seen.zone();
  }

  public static Cell headline(Alert alert) {
    return Cell.of(
        Headline.of(alert),
        alert.state() == Alert.State.RESOLVED ? Tone.GOOD : Tone.of(alert.severity()));
  }

  public Table scopes() {
    var table = new Table("Scopes", "scopes", "Scope", "Last poll", "Open conditions");
    for (ScopeState state : states) {
      ScopeHead head = state.head();
      table.row(
          head.scope().id(),
          Cell.time(head.polledAt(), zone).toned(head.overdue(now) ? Tone.CRITICAL : Tone.PLAIN),
          state.openConditions().size());
    }
    return table;
  }

  public Table conditions() {
    record Open(Scope scope, OpenCondition condition) {}
    Table table =
        table(
                "Open conditions",
                "conditions",
                "Severity",
                "Condition",
                "Since",
                "Type",
                "Name",
                "Silenced",
                "Scope",
                "Arn")
            .hiding("Name", "Silenced");
    states.stream()
        .flatMap(
            state ->
                state.openConditions().stream()
                    .map(condition -> new Open(state.scope(), condition)))
        .sorted(
            Comparator.comparing((Open open) -> open.condition().finding().severity()).reversed())
        .forEach(
            open -> {
              OpenCondition condition = open.condition();
              Finding finding = condition.finding();
              table.row(
                  Cell.of(finding.severity().label(), Tone.of(finding.severity())),
                  new Cell(
                      condition.headline() + (condition.silenced() ? " (silenced)" : ""),
                      condition.headline(),
                      Tone.PLAIN),
                  Cell.time(condition.since(), zone),
                  finding.type().label(),
                  finding.name(),
                  condition.silenced(),
                  open.scope().id(),
                  finding.subject());
            });
    return table;
  }

  /** The blocks with time left, by end; then those whose times AWS does not give. */
  public Table blocks() {
    Table table =
        table(
                "Reserved capacity",
                "blocks",
                "Plan",
                "Status",
                "Instances",
                "Accelerators",
                "Start time",
                "Reclaim time",
                "Time left",
                "End time",
                "Scope",
                "Arn")
            .hiding("End time");
    Holding.in(states).stream()
        .filter(holding -> !holding.block().over(now))
        .forEach(
            holding ->
                block(
                    table,
                    holding.scope(),
                    holding.plan(),
                    holding.block(),
                    holding.closes()
                        ? Cell.time(holding.reclaimTime(), zone)
                        : new Cell("(continues)", null, Tone.PLAIN),
                    timeLeft(holding)));
    Holding.plans(states)
        .forEach(
            (plan, scope) ->
                plan.validBlocks().stream()
                    .filter(
                        block -> (block.start() == null || block.end() == null) && !block.over(now))
                    .forEach(block -> block(table, scope, plan, block, null, null)));
    return table;
  }

  public Table usage() {
    record Row(Plan plan, Scope scope, Usage usage) {}
    Table table =
        table(
                "Use and idle spend",
                "usage",
                "Plan",
                "Running",
                "In use",
                "Idle",
                "Idle cost per hour",
                "Currency",
                "Scope",
                "Arn")
            .hiding("Currency");
    Holding.plans(states).entrySet().stream()
        .flatMap(
            entry ->
                Usage.of(entry.getKey(), now)
                    .map(usage -> new Row(entry.getKey(), entry.getValue(), usage))
                    .stream())
        .sorted(
            Comparator.comparing(
                    (Row row) -> requireNonNullElse(row.usage().idleCostPerHour(), BigDecimal.ZERO))
                .reversed())
        .forEach(
            row -> {
              Usage usage = row.usage();
              BigDecimal cost = usage.idleCostPerHour();
              Tone tone = usage.idle() > 0 ? Tone.WARNING : Tone.PLAIN;
              table.row(
                  row.plan().name(),
                  usage.running(),
                  usage.inUse(),
                  Cell.of(usage.idle(), tone),
                  cost == null
                      ? null
                      : new Cell(Words.money(cost, row.plan().currency()), cost, tone),
                  row.plan().currency(),
                  row.scope().id(),
                  row.plan().arn());
            });
    return table;
  }

  public Table governed() {
    Table table =
        table(
            "Cluster policies and quotas",
            "policiesAndQuotas",
            "Kind",
            "Name",
            "Status",
            "Cluster",
            "Team",
            "Instances",
            "Scope",
            "Arn");
    for (ScopeState state : states) {
      state.live(Governed.class).stream()
          .filter(one -> !one.deleted())
          .sorted(Comparator.comparing(Governed::kind))
          .forEach(
              one -> {
                Quota quota = one.quota();
                Tracked cluster =
                    one.clusterArn() == null ? null : state.resources().get(one.clusterArn());
                List<String> shares =
                    quota == null
                        ? List.of()
                        : quota.shares().stream()
                            .map(
                                share ->
                                    Fields.number(share.instances())
                                        + " x "
                                        + share.instanceType()
                                        + (quota.enabled() ? "" : " (disabled)"))
                            .toList();
                table.row(
                    one.kind().noun(),
                    one.name(),
                    Cell.of(one.status(), one.failed() ? Tone.CRITICAL : Tone.PLAIN),
                    cluster == null ? null : cluster.resource().name(),
                    quota == null ? null : quota.team(),
                    shares,
                    state.scope().id(),
                    one.arn());
              });
    }
    return table;
  }

  /** A row per instance group. */
  public Table clusters() {
    Table table =
        table(
            "Clusters",
            "clusters",
            "Cluster",
            "Status",
            "Tiered checkpointing",
            "Group",
            "Instance type",
            "Current",
            "Target",
            "Plan",
            "Scope",
            "Arn");
    for (ScopeState state : states) {
      for (Cluster cluster : state.live(Cluster.class)) {
        Cell status = Cell.status(cluster.status());
        Cell tiered = checkpointing(cluster);
        if (cluster.groups().isEmpty()) {
          table.row(
              cluster.name(),
              status,
              tiered,
              null,
              null,
              null,
              null,
              null,
              state.scope().id(),
              cluster.arn());
        }
        for (Group group : cluster.groups()) {
          String plan = group.planArn();
          table.row(
              cluster.name(),
              status,
              tiered,
              group.name(),
              List.copyOf(new TreeSet<>(group.countsByType().keySet())),
              Cell.of(group.currentCount(), group.belowTarget() ? Tone.WARNING : Tone.PLAIN),
              group.targetCount(),
              plan == null ? null : Text.endOfArn(plan),
              state.scope().id(),
              cluster.arn());
        }
      }
    }
    return table;
  }

  /** For each cluster and instance type: what quotas promise, and what is there to give. */
  public Table quotasAgainstCapacity() {
    Table table =
        table(
            "Quotas against capacity",
            "quotas",
            "Cluster",
            "Instance type",
            "Promised",
            "Running",
            "Shortfall",
            "Teams",
            "Scope");
    for (ScopeState state : states) {
      List<Governed> governed = state.live(Governed.class);
      for (Cluster cluster : state.live(Cluster.class)) {
        List<Quota> quotas = Quota.enabledOn(cluster, governed.stream());
        quotas.stream()
            .flatMap(quota -> quota.shares().stream())
            .map(Quota.Share::instanceType)
            .distinct()
            .sorted()
            .forEach(
                type -> {
                  double promised = Quota.promised(quotas, type);
                  int running =
                      cluster.groups().stream().mapToInt(group -> group.instancesOf(type)).sum();
                  boolean known = cluster.layout() != null;
                  table.row(
                      cluster.name(),
                      type,
                      Fields.number(promised),
                      known ? running : null,
                      known && promised > running
                          ? Cell.of(Fields.number(promised - running), Tone.WARNING)
                          : null,
                      Quota.teams(quotas, type),
                      state.scope().id());
                });
      }
    }
    return table;
  }

  private void block(
      Table table,
      Scope scope,
      Plan plan,
      Block block,
      @Nullable Cell reclaim,
      @Nullable Cell left) {
    table.row(
        plan.name(),
        block.status(),
        Words.instances(block),
        block.accelerator().perInstance() == 0 ? null : Words.chips(block),
        Cell.time(block.start(), zone),
        reclaim,
        left,
        Cell.time(block.end(), zone),
        scope.id(),
        plan.subjectOf(block));
  }

  /**
   * Until the instances go, which for an extended block is the end of its stretch. In JSON,
   * seconds.
   */
  private Cell timeLeft(Holding holding) {
    Duration left = Duration.between(now, holding.stretch().reclaimTime());
    if (left.isNegative() || left.isZero()) {
      return new Cell("reclaiming", 0, Tone.CRITICAL);
    }
    return new Cell(
        Words.span(left),
        left.toSeconds(),
        left.toHours() < 1 ? Tone.CRITICAL : left.toDays() < 7 ? Tone.WARNING : Tone.PLAIN);
  }

  private static Cell checkpointing(Cluster cluster) {
    if (cluster.layout() == null) {
      return Cell.of(null, Tone.PLAIN);
    }
    Cluster.Checkpointing tiered = cluster.layout().checkpointing();
    return new Cell(
        !tiered.enabled()
            ? "off"
            : tiered.memoryPercent() == null ? "on" : "on, " + tiered.memoryPercent() + "%",
        tiered,
        Tone.PLAIN);
  }

  private Table table(String title, String key, String... headings) {
    return new Table(title, key, headings).scoped(states.size() > 1);
  }
}
