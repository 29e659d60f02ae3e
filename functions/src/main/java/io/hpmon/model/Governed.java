package io.hpmon.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler config or a compute quota: task governance gives both one life cycle.
 *
 * @param settings one entry per value, by path
 * @param stale the listing has changed and Describe has not answered since
 */
public record Governed(
    Kind kind,
    String arn,
    String id,
    String name,
    @Nullable String status,
    @Nullable Integer version,
    @Nullable String clusterArn,
    @Nullable Instant createdAt,
    @Nullable Instant modifiedAt,
    Map<String, Object> settings,
    @Nullable Quota quota,
    Description description,
    boolean stale)
    implements Resource {

  private static final Set<String> AT_REST = Set.of("Created", "Updated");

  /** What only Describe tells. */
  public record Description(
      @Nullable String failureReason,
      Map<String, String> components,
      @Nullable String modifiedBy,
      @Nullable String createdBy,
      @Nullable String text) {
    public static final Description NONE = new Description(null, Map.of(), null, null, null);
  }

  /** A quota's own status tells all; a policy may hide a failed component until it is described. */
  public boolean atRest() {
    return status != null
        && AT_REST.contains(status)
        && AT_REST.containsAll(description.components().values())
        && !(stale && kind == Kind.SCHEDULER_CONFIG);
  }

  public List<String> failedComponents() {
    return description.components().entrySet().stream()
        .filter(component -> component.getValue().endsWith("Failed"))
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  public boolean failed() {
    return (status != null && status.endsWith("Failed")) || !failedComponents().isEmpty();
  }

  public boolean deleted() {
    return "Deleted".equals(status);
  }

  public Governed with(Map<String, Object> settings, Description description, boolean stale) {
    return new Governed(
        kind,
        arn,
        id,
        name,
        status,
        version,
        clusterArn,
        createdAt,
        modifiedAt,
        settings,
        quota,
        description,
        stale);
  }

  public Governed modified(@Nullable Instant modifiedAt) {
    return new Governed(
        kind,
        arn,
        id,
        name,
        status,
        version,
        clusterArn,
        createdAt,
        modifiedAt,
        settings,
        quota,
        description,
        stale);
  }

  @Override
  public Map<String, Object> facts() {
    if (deleted()) {
      return Map.of();
    }
    var facts =
        new Fields().put("Version", version).put("FailureReason", description.failureReason());
    description.components().forEach((part, state) -> facts.put("StatusDetails." + part, state));
    return facts.putAll(settings).toMap();
  }
}
