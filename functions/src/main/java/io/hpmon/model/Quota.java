package io.hpmon.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a compute quota promises its team. */
public record Quota(@Nullable String team, boolean enabled, List<Share> shares) {
  /** The promise for one instance type. */
  public record Share(
      String instanceType, @Nullable Integer count, @Nullable Integer accelerators) {
    /** {@code Count} and {@code Accelerators} say the same thing in two units: never add them. */
    public double instances() {
      if (count != null && count > 0) {
        return count;
      }
      int chips = Accelerator.of(instanceType).perInstance();
      return accelerators == null || chips == 0 ? 0 : (double) accelerators / chips;
    }
  }

  public boolean covers(String instanceType) {
    return shares.stream().anyMatch(share -> share.instanceType().equals(instanceType));
  }

  public double instances(String instanceType) {
    return shares.stream()
        .filter(share -> share.instanceType().equals(instanceType))
        .mapToDouble(Share::instances)
        .sum();
  }
}
