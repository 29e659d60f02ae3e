package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Group;
import java.time.Instant;

/**
 * The instances that a group had, against which a loss is measured. It is stored as a mark of the
 * cluster.
 *
 * @param reclaimedUntil the count allows for every block of its plan that had ended by this time. A
 *     block with a later end lowers the count, however late the poll that sees it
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
   * It rises with the group's count and falls with its target. It falls with the count only if
   * {@code fallExpected}.
   */
  int next(Group group, boolean fallExpected) {
    int most = fallExpected ? group.instances() : Math.max(count, group.instances());
    return Math.min(most, requireNonNullElse(group.targetCount(), most));
  }
}
