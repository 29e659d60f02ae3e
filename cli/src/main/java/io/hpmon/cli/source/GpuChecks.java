package io.hpmon.cli.source;

import io.hpmon.model.Cluster;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.gpu.GpuHistory;
import io.hpmon.model.gpu.GpuMetric;
import io.hpmon.model.gpu.GpuReading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Shows what CloudWatch was asked about each cluster's GPUs, and whether anything came back. */
record GpuChecks(Observation observation) {
  /**
   * An hour is read a few minutes after its end, so the latest is never much older than an hour.
   */
  private static final Duration LATE_AFTER = Duration.ofHours(2);

  /** No check is a problem: the rest of the monitor works without these figures. */
  List<Doctor.Check> checks() {
    var checks = new ArrayList<Doctor.Check>();
    for (ScopeState state : observation.states()) {
      for (Cluster cluster : state.live(Cluster.class)) {
        GpuHistory history = cluster.gpus();
        if (history != null && !history.instances().isEmpty()) {
          GpuMetric.of(cluster)
              .ifPresent(metric -> checks.add(check(state.scope(), cluster, metric, history)));
        }
      }
    }
    return checks;
  }

  private Doctor.Check check(Scope scope, Cluster cluster, GpuMetric metric, GpuHistory history) {
    String asked =
        "Cluster "
            + cluster.name()
            + (observation.manyScopes() ? " (" + scope.id() + ")" : "")
            + ": asked CloudWatch for "
            + metric.inWords()
            + ". ";
    GpuReading latest = history.latest();
    if (history.failure() != null) {
      return new Doctor.Check(
          "GPU metrics", Doctor.Verdict.NOTE, asked + "The last read failed: " + history.failure());
    }
    String found =
        latest == null
            ? "CloudWatch returned no data."
            : "CloudWatch has data up to " + Words.when(latest.end(), observation.zone()) + ".";
    if (latest != null && observation.now().isBefore(latest.end().plus(LATE_AFTER))) {
      return new Doctor.Check("GPU metrics", Doctor.Verdict.OK, asked + found);
    }
    String remedy =
        cluster.onEks()
            ? " To turn the metrics on, install the amazon-cloudwatch-observability add-on on the"
                + " EKS cluster."
            : " HyperPod should publish the metrics of a Slurm cluster itself: check that its"
                + " execution role allows cloudwatch:PutMetricData.";
    return new Doctor.Check(
        "GPU metrics",
        Doctor.Verdict.NOTE,
        asked
            + found
            + remedy
            + " The name of the dimension is unconfirmed. This command lists the metrics that"
            + " exist:",
        Text.command(
            List.of(
                "aws",
                "cloudwatch",
                "list-metrics",
                "--region",
                scope.region(),
                "--namespace",
                metric.namespace(),
                "--metric-name",
                GpuMetric.NAME)));
  }
}
