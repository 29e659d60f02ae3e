package io.hpmon.lambda;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads HyperPod's EventBridge events, which have nulls and fields that no SDK models. */
final class HyperPodEvents {
  private static final int MAX_TEXT = 4096;

  private static final Pattern INSTANCE = Pattern.compile("\\bi-[0-9a-f]{8,17}\\b");
  private static final Pattern REPAIR = Pattern.compile("(?i)Repair action: *(\\w+)");

  private HyperPodEvents() {}

  /** Empty for an event that calls for no alert. Throws, naming the cause, for a malformed one. */
  static Optional<ClusterEvent> parse(String payload) {
    Document event = Json.parse(payload);
    String type = event.require("detail-type");
    if (!"aws.sagemaker".equals(event.text("source"))) {
      return Optional.empty();
    }
    return switch (type) {
      case "SageMaker HyperPod Cluster Node Health Event" -> nodeHealth(event.child("detail"));
      case "SageMaker HyperPod Cluster Event" ->
          clusterEvent(event.child("detail").child("EventDetails"));
      default -> Optional.empty();
    };
  }

  private static Optional<ClusterEvent> nodeHealth(Document detail) {
    Document health = detail.child("HealthSummary");
    if (health.require("HealthStatus").equalsIgnoreCase("Healthy")) {
      return Optional.empty();
    }
    return Optional.of(
        new ClusterEvent.NodeUnhealthy(
            arn(detail),
            name(detail),
            Text.clip(detail.require("InstanceId"), 256),
            text(health, "HealthStatusReason"),
            text(health, "RepairAction"),
            text(health, "Recommendation")));
  }

  private static Optional<ClusterEvent> clusterEvent(Document details) {
    String arn = arn(details);
    if ("Warn".equalsIgnoreCase(details.text("EventLevel"))) {
      return warning(details);
    }
    if (!"Error".equalsIgnoreCase(details.text("EventLevel"))) {
      return Optional.empty();
    }
    Document metadata = details.child("EventDetails").child("EventMetadata");
    String reason =
        metadata.fields().keySet().stream()
            .map(part -> text(metadata.child(part), "FailureMessage"))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return Optional.of(
        new ClusterEvent.Failure(
            arn,
            name(details),
            text(details, "InstanceGroupName"),
            text(details, "InstanceId"),
            text(details, "Description"),
            reason,
            text(details, "EventId")));
  }

  /**
   * On EKS, a GPU fault may come only as a warning. Other warnings, as for scaling, are ignored.
   */
  private static Optional<ClusterEvent> warning(Document details) {
    String description = requireNonNullElse(text(details, "Description"), "");
    Matcher named = INSTANCE.matcher(description);
    String given = text(details, "InstanceId");
    String instance = given == null && named.find() ? named.group() : given;
    if (instance == null || !description.toLowerCase(Locale.ROOT).contains("is unhealthy")) {
      return Optional.empty();
    }
    String repair =
        REPAIR
            .matcher(description)
            .results()
            .map(match -> match.group(1))
            .reduce((earlier, later) -> later)
            .orElse(null);
    return Optional.of(
        new ClusterEvent.NodeUnhealthy(
            arn(details),
            name(details),
            Text.clip(instance, 256),
            description,
            repair,
            null,
            true));
  }

  private static String arn(Document detail) {
    return Text.clip(detail.require("ClusterArn"), 256);
  }

  private static String name(Document detail) {
    String arn = arn(detail);
    return requireNonNullElse(text(detail, "ClusterName"), Text.endOfArn(arn));
  }

  private static @Nullable String text(Document document, String field) {
    String text = document.text(field);
    return text == null ? null : Text.clip(text, MAX_TEXT);
  }
}
