package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Subject;
import io.hpmon.model.Text;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Fact;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** HyperPod sent a cluster event of level {@code Error}. */
@Internal
public record ClusterError(ClusterEvent.Failure failure) implements Fact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_ERROR;
  }

  @Override
  public Subject subject() {
    return new Subject(
        failure.clusterArn(),
        failure.clusterName(),
        List.of(Text.hash(failure.instanceId() + "\n" + reason())));
  }

  @Override
  public void word(Draft draft) {
    draft
        .cluster(failure.clusterName())
        .title(
            "Cluster "
                + failure.clusterName()
                + " reports an error"
                + (failure.instanceGroup() == null ? "" : " in group " + failure.instanceGroup()))
        .say(requireNonNullElse(failure.description(), "HyperPod sent an event of level Error."))
        .quote("Instance", failure.instanceId())
        .quote("AWS gives the reason", failure.failureReason())
        .detail("instanceId", failure.instanceId())
        .detail("instanceGroup", failure.instanceGroup())
        .detail("failureReason", reason())
        .step(
            "See what led up to it, and whether HyperPod has since succeeded:",
            "list-cluster-events",
            "--cluster-name",
            failure.clusterName());
  }

  private @Nullable String reason() {
    return failure.failureReason() != null ? failure.failureReason() : failure.description();
  }
}
