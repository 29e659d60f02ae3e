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
  private static final Pattern CHANGING_IDS =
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
    String hash = Text.hash(failure.instanceId() + "\n" + reason() + group);
    return new AlertSubject(failure.clusterArn(), failure.clusterName(), List.of(hash));
  }

  /** People are told of a group's first error in a day, and of its first error with each cause. */
  @Override
  public List<Occasion> occasions() {
    var anyError = new Occasion("error|" + failure.instanceGroup(), Note.KEPT_FOR);
    if (cause == null) {
      return List.of(anyError);
    }
    String causeHash = Text.hash(CHANGING_IDS.matcher(cause).replaceAll(""));
    return List.of(anyError, new Occasion(anyError.name() + "|" + causeHash, Note.KEPT_FOR));
  }

  @Override
  public @Nullable String instanceId() {
    return failure.instanceId();
  }

  @Override
  public void writeText(Draft draft) {
    String cluster = failure.clusterName();
    String inGroup = failure.instanceGroup() == null ? "" : " in group " + failure.instanceGroup();
    draft
        .title("Cluster " + cluster + " reports an error" + inGroup)
        .say(requireNonNullElse(failure.description(), "HyperPod sent an event of level Error."))
        .quote("Instance", failure.instanceId())
        .quote("AWS gives the reason", cause)
        .quote("Could not look up the cause", unknownBecause)
        .detail(Detail.INSTANCE_ID, failure.instanceId())
        .detail("instanceGroup", failure.instanceGroup())
        .detail(Detail.FAILURE_REASON, reason())
        .detail("eventId", failure.eventId());
    String id = failure.eventId();
    if (cause == null && id != null) {
      String advice = "Read the event's cause:";
      draft.step(
          advice, SAGEMAKER, "describe-cluster-event", "--cluster-name", cluster, "--event-id", id);
    }
    String advice = "See what happened before the error, and whether HyperPod succeeded later:";
    draft.step(advice, SAGEMAKER, "list-cluster-events", "--cluster-name", cluster);
  }

  private @Nullable String reason() {
    return cause != null ? cause : failure.description();
  }

  @Override
  public Audience audience() {
    return Audience.ofCluster(failure.clusterName());
  }

  @Override
  public PendingEvent toPendingEvent(String id, Instant at) {
    return new PendingEvent(id, at, null, failure, cause, unknownBecause);
  }
}
