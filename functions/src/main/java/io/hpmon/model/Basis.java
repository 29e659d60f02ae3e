package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The facts of an open condition that later polls go by, so that no rule reads them out of its
 * wording. A condition has only the ones that apply to it.
 *
 * @param group the instance group that it is about
 * @param progress of a countdown, which runs against the end of its stretch
 * @param operations the reads that are known to fail
 * @param inUse of an idle plan; of a countdown, zero if its plan is drained
 */
@Internal
public record Basis(
    @Nullable String group,
    @Nullable Progress progress,
    @Nullable Instant reclaimTime,
    @Nullable List<String> operations,
    @Nullable Integer inUse) {
  public static final Basis NONE = new Basis(null, null, null, null, null);

  public static Basis ofGroup(String group) {
    return new Basis(group, null, null, null, null);
  }

  public static Basis ofCountdown(@Nullable Progress progress, Instant reclaimTime) {
    return new Basis(null, progress, reclaimTime, null, null);
  }

  public Basis drained(boolean drained) {
    return new Basis(group, progress, reclaimTime, operations, drained ? Integer.valueOf(0) : null);
  }

  public boolean unused() {
    return inUse != null && inUse == 0;
  }

  public static Basis ofBlindness(List<String> operations) {
    return new Basis(null, null, null, operations, null);
  }

  public static Basis ofUse(int inUse) {
    return new Basis(null, null, null, null, inUse);
  }

  /**
   * The first release stored no basis, so for its conditions it is recovered from what they said.
   */
  static Basis recover(Finding finding, String fingerprint) {
    Map<String, Object> details = finding.details();
    if (finding.type() == AlertType.RESERVATION_EXPIRING
        && details.get("reclaimTime") instanceof String reclaim) {
      return ofCountdown(
          fingerprint.contains(" ") ? Progress.parse(fingerprint) : null, Instant.parse(reclaim));
    }
    if (details.get("instanceGroup") instanceof String group) {
      return ofGroup(group);
    }
    return details.get("operations") instanceof List<?> operations
        ? ofBlindness(operations.stream().map(String::valueOf).toList())
        : NONE;
  }
}
