package io.hpmon.cli.view;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Quota;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Cluster policies and quotas. */
record GovernanceTables(Observation observation) {
  private record Row(ScopeState state, Governed resource) {

    Optional<Quota> quota() {
      return Optional.ofNullable(resource.quota());
    }

    @Nullable String clusterName() {
      String arn = resource.clusterArn();
      Tracked cluster = arn == null ? null : state.resources().get(arn);
      return cluster == null ? null : cluster.resource().name();
    }
  }

  /** One instance type of one cluster, with the cluster's enabled quotas. */
  private record Allocation(Scope scope, Cluster cluster, List<Quota> quotas, String type) {
    double promised() {
      return Quota.promised(quotas, type);
    }

    /** Null if the cluster's instance groups have not been read. */
    @Nullable Integer running() {
      return cluster.layout() == null
          ? null
          : cluster.groups().stream().mapToInt(group -> group.instancesOf(type)).sum();
    }

    @Nullable Cell shortfall() {
      Integer running = running();
      return running != null && promised() > running
          ? Cell.of(Words.amount(promised() - running), Tone.WARNING)
          : null;
    }
  }

  Table policiesAndQuotas() {
    var rows = new ArrayList<Row>();
    for (ScopeState state : observation.states()) {
      state.live(Governed.class).stream()
          .filter(resource -> !resource.deleted())
          .sorted(Comparator.comparing(Governed::kind))
          .forEach(resource -> rows.add(new Row(state, resource)));
    }
    return new TableBuilder<Row>("Cluster policies and quotas", "policiesAndQuotas")
        .column("Kind", "kind", row -> row.resource().kind().noun())
        .column("Name", "name", row -> row.resource().name())
        .column("Status", "status", row -> status(row.resource()))
        .column("Cluster", "cluster", Row::clusterName)
        .column("Team", "team", row -> row.quota().map(Quota::team))
        .column("Instances", "instances", row -> row.quota().map(GovernanceTables::shares))
        .scope(observation.manyScopes(), row -> row.state().scope())
        .jsonOnly("arn", row -> row.resource().arn())
        .jsonOnly("instanceCounts", row -> row.quota().map(GovernanceTables::counts))
        .build(rows);
  }

  Table quotasAgainstCapacity() {
    var rows = new ArrayList<Allocation>();
    // What is promised includes the quotas of teams that are not shown.
    for (ScopeState state : observation.allStates()) {
      List<Governed> governed = state.live(Governed.class);
      for (Cluster cluster : state.live(Cluster.class)) {
        List<Quota> quotas = Quota.enabledOn(cluster, governed.stream());
        quotas.stream()
            .flatMap(quota -> quota.shares().stream())
            .map(Quota.Share::instanceType)
            .distinct()
            .sorted()
            .filter(type -> observation.shows(cluster.arn()))
            .forEach(type -> rows.add(new Allocation(state.scope(), cluster, quotas, type)));
      }
    }
    return new TableBuilder<Allocation>("Quotas compared with capacity", "quotas")
        .column("Cluster", row -> row.cluster().name())
        .column("Instance type", Allocation::type)
        .column("Promised", row -> Words.amount(row.promised()))
        .column("Running", Allocation::running)
        .column("Shortfall", Allocation::shortfall)
        .column("Teams", row -> Quota.teams(row.quotas(), row.type()))
        .scope(observation.manyScopes(), Allocation::scope)
        .build(rows);
  }

  /** Instances by type. A quota of single GPUs gives a fraction, such as 0.5. */
  private static Map<String, BigDecimal> counts(Quota quota) {
    var counts = new TreeMap<String, BigDecimal>();
    for (Quota.Share share : quota.shares()) {
      String plain = BigDecimal.valueOf(share.instances()).stripTrailingZeros().toPlainString();
      counts.merge(share.instanceType(), new BigDecimal(plain), BigDecimal::add);
    }
    return counts;
  }

  private static Cell status(Governed resource) {
    return Cell.of(resource.status(), resource.failed() ? Tone.CRITICAL : Tone.PLAIN);
  }

  private static List<String> shares(Quota quota) {
    String note = quota.enabled() ? "" : " (disabled)";
    return quota.shares().stream()
        .map(share -> Words.amount(share.instances()) + " x " + share.instanceType() + note)
        .toList();
  }
}
