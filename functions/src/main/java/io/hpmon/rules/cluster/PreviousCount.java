package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Group;
import java.time.Instant;

/**
 * The number of instances that a group had, from which a loss is measured. It is stored as a mark
 * of the cluster.
 *
 * @param reclaimedUntil blocks of the plan that ended by this time are already subtracted. A block
 *     with a later end lowers the count, even if a poll sees that end late
 * @param moving the group is changing its plan or instance type, and has not finished
 */
record PreviousCount(int count, Instant reclaimedUntil, boolean moving) {
  /** Reads what {@link #text} wrote. */
  static PreviousCount parse(String text) {
    String[] parts = text.split(" ", -1);
    return new PreviousCount(
        Integer.parseInt(parts[0]), Instant.parse(parts[1]), Boolean.parseBoolean(parts[2]));
  }

  String text() {
    return count + " " + reclaimedUntil + " " + moving;
  }

  /**
   * Returns the count to store next. It rises with the group's count, and never exceeds the target.
   * It falls with the group's count only if {@code fallExpected}.
   */
  int next(Group group, boolean fallExpected) {
    int most = fallExpected ? group.instances() : Math.max(count, group.instances());
    return Math.min(most, requireNonNullElse(group.targetCount(), most));
  }
}
