package io.hpmon.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler config (cluster policy) or a compute quota. Both have the same life cycle.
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

  private static final Set<String> STABLE_STATUSES = Set.of("Created", "Updated");

  /** The fields that only Describe returns. */
  public record Description(
      @Nullable String failureReason,
      Map<String, String> components,
      @Nullable String modifiedBy,
      @Nullable String createdBy,
      @Nullable String text) {
    public static final Description NONE = new Description(null, Map.of(), null, null, null);
  }

  /** Whether it is stable. A stale policy is not, as only Describe shows a failed component. */
  public boolean atRest() {
    return status != null
        && STABLE_STATUSES.contains(status)
        && STABLE_STATUSES.containsAll(description.components().values())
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
    return copy(modifiedAt, settings, description, stale);
  }

  public Governed modified(@Nullable Instant modifiedAt) {
    return copy(modifiedAt, settings, description, stale);
  }

  private Governed copy(
      @Nullable Instant modifiedAt,
      Map<String, Object> settings,
      Description description,
      boolean stale) {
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
