package io.hpmon.simulation;

import io.hpmon.model.Finding;
import io.hpmon.support.Document;
import java.util.List;

/**
 * How bad a loss of instances or an idle period is, by the manual's table of what counts as worse.
 *
 * @param step higher means that a larger share of the instances is lost
 * @param inUse how many instances of an idle plan are in use, or null for other conditions
 * @param noSpare whether a plan has no spare instance left
 */
record LossLevel(int step, Integer inUse, boolean noSpare) {
  private static final int PLAN_SIZE = 16;

  /** Reads the level from the finding's details. Returns null for a type that cannot get worse. */
  static LossLevel of(Finding finding) {
    var details = new Document(finding.details());
    Integer count = details.integer("currentCount");
    return switch (finding.type()) {
      case CLUSTER_OUTAGE -> new LossLevel(count == 0 ? 1 : 0, null, false);
      case CLUSTER_DEGRADED ->
          new LossLevel(
              step(details.integer("targetCount") - count, details.integer("targetCount")),
              null,
              false);
      case PLAN_UNHEALTHY ->
          new LossLevel(
              step(details.integer("unhealthyInstances"), PLAN_SIZE),
              null,
              details.integer("spareInstances") == 0);
      case PLAN_IDLE -> new LossLevel(0, PLAN_SIZE - details.integer("idleInstances"), false);
      default -> null;
    };
  }

  boolean worseThanAll(List<LossLevel> earlier) {
    return earlier.stream().allMatch(level -> step > level.step)
        || (noSpare && earlier.stream().noneMatch(LossLevel::noSpare))
        || (inUse != null && earlier.stream().allMatch(level -> inUse * 2 <= level.inUse));
  }

  private static int step(int lost, int total) {
    return lost == total
        ? 4
        : lost * 2 >= total ? 3 : lost * 4 >= total ? 2 : lost * 10 >= total ? 1 : 0;
  }
}
