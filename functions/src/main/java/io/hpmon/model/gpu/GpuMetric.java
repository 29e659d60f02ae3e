package io.hpmon.model.gpu;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Cluster;
import io.hpmon.model.Text;
import java.time.Instant;
import java.util.Optional;

/** Where CloudWatch has a cluster's GPU utilisation. AWS has not confirmed the dimensions. */
@Internal
public record GpuMetric(String namespace, String dimension, String value) {
  public static final String NAME = "node_gpu_utilization";

  /** A request for the metric's hourly averages, which a lookup carries as text. */
  public record Query(GpuMetric metric, Instant from, Instant to) {
    public static Query parse(String text) {
      String[] parts = text.split(" ", 5);
      return new Query(
          new GpuMetric(parts[2], parts[3], parts[4]),
          Instant.parse(parts[0]),
          Instant.parse(parts[1]));
    }

    public String text() {
      return String.join(
          " ", from.toString(), to.toString(), metric.namespace, metric.dimension, metric.value);
    }
  }

  /** Empty for a cluster on EKS whose EKS cluster is not known. */
  public static Optional<GpuMetric> of(Cluster cluster) {
    return cluster.onEks()
        ? Optional.ofNullable(requireNonNull(cluster.layout()).eksName())
            .map(name -> new GpuMetric("ContainerInsights", "ClusterName", name))
        : Optional.of(
            new GpuMetric("/aws/sagemaker/Clusters", "ClusterId", Text.endOfArn(cluster.arn())));
  }

  public String inWords() {
    return NAME + " in " + namespace + " with " + dimension + "=" + value;
  }
}
