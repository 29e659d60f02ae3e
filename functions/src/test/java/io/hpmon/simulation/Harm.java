package io.hpmon.simulation;

import io.hpmon.model.Finding;
import io.hpmon.support.Document;
import java.util.List;

/**
 * How bad a shortage or an idle period is, by the manual's table of what is worse.
 *
 * @param step the higher, the worse
 * @param inUse of an idle plan
 * @param noSpare a plan's last spare is in use
 */
record Harm(int step, Integer inUse, boolean noSpare) {
  private static final int PLAN_SIZE = 16;

  /** By the numbers that an alert gives. Null for a type that cannot get worse. */
  static Harm of(Finding finding) {
    var details = new Document(finding.details());
    Integer count = details.integer("currentCount");
    return switch (finding.type()) {
      case CLUSTER_OUTAGE -> new Harm(count == 0 ? 1 : 0, null, false);
      case CLUSTER_DEGRADED ->
          new Harm(
              step(details.integer("targetCount") - count, details.integer("targetCount")),
              null,
              false);
      case PLAN_UNHEALTHY ->
          new Harm(
              step(details.integer("unhealthyInstances"), PLAN_SIZE),
              null,
              details.integer("spareInstances") == 0);
      case PLAN_IDLE -> new Harm(0, PLAN_SIZE - details.integer("idleInstances"), false);
      default -> null;
    };
  }

  boolean worseThanAll(List<Harm> earlier) {
    return earlier.stream().allMatch(one -> step > one.step)
        || (noSpare && earlier.stream().noneMatch(Harm::noSpare))
        || (inUse != null && earlier.stream().allMatch(one -> inUse * 2 <= one.inUse));
  }

  private static int step(int lost, int total) {
    return lost == total
        ? 4
        : lost * 2 >= total ? 3 : lost * 4 >= total ? 2 : lost * 10 >= total ? 1 : 0;
  }
}
