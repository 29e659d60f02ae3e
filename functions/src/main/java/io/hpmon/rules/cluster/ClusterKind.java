package io.hpmon.rules.cluster;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.review.DescribeReason;
import io.hpmon.review.Ending;
import io.hpmon.review.ListedKind;
import io.hpmon.review.Review;
import java.time.Instant;
import java.util.Objects;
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
    boolean sameStatus = Objects.equals(listed.status(), stored.status());
    return new Cluster(
        listed.arn(),
        listed.name(),
        listed.status(),
        sameStatus ? stored.failureMessage() : null,
        stored.layout());
  }

  @Override
  public boolean disagrees(Cluster known, Cluster stored) {
    return !Objects.equals(known.status(), stored.status());
  }

  @Override
  public boolean trustWithoutDescribe(Cluster known, Cluster stored, Memory memory, Instant now) {
    return known.has("Failed") && !ListedKind.failedLately(memory, AlertType.CLUSTER_FAILED, now);
  }

  @Override
  public DescribeReason describeReason(
      Cluster known, @Nullable Cluster stored, Memory memory, Instant now) {
    boolean unexplained =
        stored == null || !stored.has("Failed") || ClusterRules.awaitsReason(memory);
    return known.has("Failed") && unexplained ? DescribeReason.NEW_FAILURE : DescribeReason.REFRESH;
  }

  @Override
  public Cluster described(Cluster known, @Nullable Cluster stored, Cluster described) {
    return described;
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
