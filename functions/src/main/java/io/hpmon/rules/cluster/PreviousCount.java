package io.hpmon.rules.cluster;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Group;
import java.time.Instant;

/**
 * The instances that a group had, against which a loss is measured. It is stored as a mark of the
 * cluster.
 *
 * @param blockEnd the end of the last block of its plan that was over, so that a later poll knows
 *     that another has ended, however late it comes
 * @param moving the group is changing its plan or instance type, and has not finished
 */
record PreviousCount(int count, Instant blockEnd, boolean moving) {
  /** Reads what {@link #text} wrote. */
  static PreviousCount parse(String text) {
    String[] parts = text.split(" ", -1);
    return new PreviousCount(
        Integer.parseInt(parts[0]), Instant.parse(parts[1]), Boolean.parseBoolean(parts[2]));
  }

  String text() {
    return count + " " + blockEnd + " " + moving;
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
