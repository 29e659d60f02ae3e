package io.hpmon.cli.view;

import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Clusters and their instance groups. */
final class ClusterViews {
  private final Observation seen;

  ClusterViews(Observation seen) {
    this.seen = seen;
  }

  Table clusters() {
    var rows =
        new OutputTable<>(
            "Clusters",
            "clusters",
            Output.ClusterRow.class,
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
    for (ScopeState state : seen.states()) {
      for (Cluster cluster : state.live(Cluster.class)) {
        if (cluster.groups().isEmpty()) {
          add(rows, state.scope(), cluster, null);
        }
        cluster.groups().forEach(group -> add(rows, state.scope(), cluster, group));
      }
    }
    return rows.table();
  }

  private static void add(
      OutputTable<Output.ClusterRow> rows, Scope scope, Cluster cluster, @Nullable Group group) {
    Cluster.Checkpointing tiered =
        cluster.layout() == null ? null : cluster.layout().checkpointing();
    String plan = group == null ? null : group.planArn();
    var row =
        new Output.ClusterRow(
            cluster.name(),
            cluster.status(),
            tiered == null ? null : new Output.Checkpointing(tiered.memoryPercent(), tiered.mode()),
            group == null ? null : group.name(),
            group == null ? null : List.copyOf(new TreeSet<>(group.countsByType().keySet())),
            group == null ? null : group.currentCount(),
            group == null ? null : group.targetCount(),
            plan == null ? null : Text.endOfArn(plan),
            scope.id(),
            cluster.arn());
    Tone size = group != null && group.belowTarget() ? Tone.WARNING : Tone.PLAIN;
    rows.add(
        row,
        Map.of(
            "status", Cell.status(row.status()),
            "tieredCheckpointing", checkpointing(tiered),
            "current", Cell.of(row.current(), size)));
  }

  private static Cell checkpointing(Cluster.@Nullable Checkpointing tiered) {
    if (tiered == null) {
      return Cell.of(null, Tone.PLAIN);
    }
    return new Cell(
        !tiered.enabled()
            ? "off"
            : tiered.memoryPercent() == null ? "on" : "on, " + tiered.memoryPercent() + "%",
        tiered,
        Tone.PLAIN);
  }
}
