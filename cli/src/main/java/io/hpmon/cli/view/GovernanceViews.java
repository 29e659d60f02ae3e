package io.hpmon.cli.view;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Quota;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.Words;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Cluster policies and quotas. */
final class GovernanceViews {
  private final Observation seen;

  GovernanceViews(Observation seen) {
    this.seen = seen;
  }

  Table governed() {
    var rows =
        new OutputTable<>(
            "Cluster policies and quotas",
            "policiesAndQuotas",
            Output.GovernedRow.class,
            "Kind",
            "Name",
            "Status",
            "Cluster",
            "Team",
            "Instances",
            "Scope",
            "Arn",
            "Instance counts");
    for (ScopeState state : seen.states()) {
      state.live(Governed.class).stream()
          .filter(one -> !one.deleted())
          .sorted(Comparator.comparing(Governed::kind))
          .forEach(one -> rows.add(row(state, one), Map.of("status", status(one))));
    }
    return rows.table().hiding("Instance counts");
  }

  /** Only the report shows it, so it has no output record. */
  Table quotasAgainstCapacity() {
    Table table =
        new Table(
            "Quotas against capacity",
            "quotas",
            "Cluster",
            "Instance type",
            "Promised",
            "Running",
            "Shortfall",
            "Teams",
            "Scope");
    for (ScopeState state : seen.states()) {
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
                      Words.amount(promised),
                      known ? running : null,
                      known && promised > running
                          ? Cell.of(Words.amount(promised - running), Tone.WARNING)
                          : null,
                      Quota.teams(quotas, type),
                      state.scope().id());
                });
      }
    }
    return table;
  }

  private static Output.GovernedRow row(ScopeState state, Governed one) {
    Quota quota = one.quota();
    Tracked cluster = one.clusterArn() == null ? null : state.resources().get(one.clusterArn());
    return new Output.GovernedRow(
        one.kind().noun(),
        one.name(),
        one.status(),
        cluster == null ? null : cluster.resource().name(),
        quota == null ? null : quota.team(),
        quota == null ? List.of() : shares(quota),
        state.scope().id(),
        one.arn(),
        quota == null ? null : counts(quota));
  }

  private static Map<String, BigDecimal> counts(Quota quota) {
    var counts = new TreeMap<String, BigDecimal>();
    quota
        .shares()
        .forEach(
            share ->
                counts.merge(
                    share.instanceType(),
                    new BigDecimal(
                        BigDecimal.valueOf(share.instances()).stripTrailingZeros().toPlainString()),
                    BigDecimal::add));
    return counts;
  }

  private static Cell status(Governed one) {
    return Cell.of(one.status(), one.failed() ? Tone.CRITICAL : Tone.PLAIN);
  }

  private static List<String> shares(Quota quota) {
    String note = quota.enabled() ? "" : " (disabled)";
    return quota.shares().stream()
        .map(share -> Words.amount(share.instances()) + " x " + share.instanceType() + note)
        .toList();
  }
}
