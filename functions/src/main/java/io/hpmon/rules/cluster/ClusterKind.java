package io.hpmon.rules.cluster;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Resource;
import io.hpmon.model.Tracked;
import io.hpmon.model.read.Lookup;
import io.hpmon.review.DescribeReason;
import io.hpmon.review.Ending;
import io.hpmon.review.ListedKind;
import io.hpmon.review.LookupContext;
import io.hpmon.review.Review;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** HyperPod clusters. */
@Internal
public final class ClusterKind implements ListedKind<Cluster> {
  @Override
  public Class<Cluster> type() {
    return Cluster.class;
  }

  @Override
  public String storedAs() {
    return "cluster";
  }

  @Override
  public Cluster merge(Cluster listed, @Nullable Cluster stored) {
    if (stored == null) {
      return listed;
    }
    String failure = disagrees(listed, stored) ? null : stored.failureMessage();
    return new Cluster(
        listed.arn(), listed.name(), listed.status(), failure, stored.layout(), stored.gpus());
  }

  @Override
  public boolean disagrees(Cluster listed, Cluster stored) {
    return !Objects.equals(listed.status(), stored.status());
  }

  @Override
  public boolean trustWithoutDescribe(Cluster listed, Cluster stored, Memory memory, Instant now) {
    return listed.has("Failed")
        && !ListedKind.failedRecently(memory, AlertType.CLUSTER_FAILED, now);
  }

  @Override
  public DescribeReason describeReason(
      Cluster listed, @Nullable Cluster stored, Memory memory, Instant now) {
    boolean unexplained =
        stored == null || !stored.has("Failed") || ClusterRules.awaitsReason(memory);
    return listed.has("Failed") && unexplained
        ? DescribeReason.NEW_FAILURE
        : DescribeReason.REFRESH;
  }

  @Override
  public Cluster described(Cluster listed, @Nullable Cluster stored, Cluster described) {
    return described.withGpus(listed.gpus());
  }

  @Override
  public Optional<Function<Lookup.Source, Resource>> lookUp(
      Cluster seen, @Nullable Tracked before, LookupContext context) {
    return GpuReads.due(seen, context);
  }

  @Override
  public boolean finished(Cluster stored, Instant now) {
    return false;
  }

  @Override
  public boolean deniedMeansGone() {
    return false;
  }

  @Override
  public void review(Review review, Cluster cluster) {
    new ClusterRules(review, cluster).apply();
  }

  @Override
  public Ending ending(Review review, Cluster cluster, OpenCondition open) {
    return new ClusterEndings(review, cluster).of(open);
  }
}
