package io.hpmon.cli.view;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.model.Cluster;
import io.hpmon.model.Fields;
import io.hpmon.model.Group;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Clusters and their instance groups. */
final class ClusterTable {

  /** One instance group, or a cluster that has none. */
  private record Row(Scope scope, Cluster cluster, Optional<Group> group) {}

  private ClusterTable() {}

  static Table of(Observation observation) {
    var rows = new ArrayList<Row>();
    for (ScopeState state : observation.states()) {
      for (Cluster cluster : state.live(Cluster.class)) {
        if (cluster.groups().isEmpty()) {
          rows.add(new Row(state.scope(), cluster, Optional.empty()));
        }
        cluster
            .groups()
            .forEach(group -> rows.add(new Row(state.scope(), cluster, Optional.of(group))));
      }
    }
    return new TableBuilder<Row>("Clusters", "clusters")
        .column("Cluster", "cluster", row -> row.cluster().name())
        .column("Status", "status", row -> Cell.status(row.cluster().status()))
        .column("Tiered checkpointing", "tieredCheckpointing", row -> checkpointing(row.cluster()))
        .column("Group", "group", row -> row.group().map(Group::name))
        .column(
            "Instance type", "instanceType", row -> row.group().map(ClusterTable::instanceTypes))
        .column("Current", "current", row -> row.group().map(ClusterTable::currentCount))
        .column("Target", "target", row -> row.group().map(Group::targetCount))
        .column("Plan", "plan", row -> row.group().map(Group::planArn).map(Text::endOfArn))
        .scope(observation.manyScopes(), Row::scope)
        .jsonOnly("arn", row -> row.cluster().arn())
        .build(rows);
  }

  private static List<String> instanceTypes(Group group) {
    return group.countsByType().keySet().stream().sorted().toList();
  }

  private static Cell currentCount(Group group) {
    return Cell.of(group.currentCount(), group.belowTarget() ? Tone.WARNING : Tone.PLAIN);
  }

  private static @Nullable Cell checkpointing(Cluster cluster) {
    Cluster.Checkpointing tiered =
        cluster.layout() == null ? null : cluster.layout().checkpointing();
    if (tiered == null) {
      return null;
    }
    Integer percent = tiered.memoryPercent();
    return new Cell(
        !tiered.enabled() ? "off" : percent == null ? "on" : "on, " + percent + "%",
        new Fields().put("memoryPercent", percent).put("mode", tiered.mode()).toMap(),
        Tone.PLAIN);
  }
}
