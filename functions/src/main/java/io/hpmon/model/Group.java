package io.hpmon.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance group.
 *
 * @param instanceType null for a flexible group
 * @param countsByType the current count of each instance type
 */
public record Group(
    String name,
    @Nullable String status,
    @Nullable String instanceType,
    @Nullable Integer currentCount,
    @Nullable Integer targetCount,
    Map<String, Integer> countsByType,
    @Nullable String planArn) {

  public int instancesOf(String type) {
    return countsByType.getOrDefault(type, 0);
  }

  public boolean belowTarget() {
    return currentCount != null && targetCount != null && currentCount < targetCount;
  }
}
