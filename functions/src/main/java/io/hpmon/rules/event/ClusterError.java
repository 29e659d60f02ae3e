package io.hpmon.rules.event;

import static io.hpmon.model.read.AwsService.SAGEMAKER;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Text;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.model.triage.Note;
import io.hpmon.review.Draft;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * HyperPod sent a cluster event of level {@code Error}.
 *
 * @param cause from the event, or else from a lookup
 * @param unknownBecause why the lookup had no answer
 */
record ClusterError(
    ClusterEvent.Failure failure, @Nullable String cause, @Nullable String unknownBecause)
    implements EventFact {
  /** Instance and request ids, which differ between retries that fail for one cause. */
  private static final Pattern INCIDENTAL =
      Pattern.compile("\\bi-[0-9a-f]{8,17}\\b|\\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\\b");

  static ClusterError of(ClusterEvent.Failure failure, Lookup.Source lookups) {
    if (failure.failureReason() != null || failure.eventId() == null) {
      return new ClusterError(failure, failure.failureReason(), null);
    }
    Lookup.Result<String> result =
        lookups.ask(Lookup.eventCause(failure.clusterArn(), failure.eventId()));
    return new ClusterError(
        failure,
        "".equals(result.found()) ? null : result.found(),
        result.fault() == null ? null : result.fault().reason());
  }

  @Override
  public AlertType type() {
    return AlertType.CLUSTER_ERROR;
  }

  @Override
  public AlertSubject subject() {
    String group = failure.instanceGroup() == null ? "" : "\n" + failure.instanceGroup();
    return new AlertSubject(
        failure.clusterArn(),
        failure.clusterName(),
        List.of(Text.hash(failure.instanceId() + "\n" + reason() + group)));
  }

  /** The group's first of the day, or its first with this cause. */
  @Override
  public List<Occasion> occasions() {
    String group = "error|" + failure.instanceGroup();
    return Stream.concat(
            Stream.of(group),
            Stream.ofNullable(cause)
                .map(known -> group + "|" + Text.hash(INCIDENTAL.matcher(known).replaceAll(""))))
        .map(name -> new Occasion(name, Note.KEPT_FOR))
        .toList();
  }

  @Override
  public @Nullable String instanceId() {
    return failure.instanceId();
  }

  @Override
  public void writeText(Draft draft) {
    draft
        .title(
            "Cluster "
                + failure.clusterName()
                + " reports an error"
                + (failure.instanceGroup() == null ? "" : " in group " + failure.instanceGroup()))
        .say(requireNonNullElse(failure.description(), "HyperPod sent an event of level Error."))
        .quote("Instance", failure.instanceId())
        .quote("AWS gives the reason", cause)
        .quote("Its cause could not be looked up", unknownBecause)
        .detail(Detail.INSTANCE_ID, failure.instanceId())
        .detail("instanceGroup", failure.instanceGroup())
        .detail(Detail.FAILURE_REASON, reason())
        .detail("eventId", failure.eventId());
    if (cause == null && failure.eventId() != null) {
      draft.step(
          "Read the event's cause:",
          SAGEMAKER,
          "describe-cluster-event",
          "--cluster-name",
          failure.clusterName(),
          "--event-id",
          failure.eventId());
    }
    draft.step(
        "See what led up to it, and whether HyperPod has since succeeded:",
        SAGEMAKER,
        "list-cluster-events",
        "--cluster-name",
        failure.clusterName());
  }

  private @Nullable String reason() {
    return cause != null ? cause : failure.description();
  }

  @Override
  public Audience audience() {
    return Audience.ofCluster(failure.clusterName());
  }

  @Override
  public PendingEvent pending(String id, Instant at) {
    return new PendingEvent(id, at, null, failure, cause, unknownBecause);
  }
}
