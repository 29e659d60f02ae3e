package io.hpmon.rules;

import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Governed;
import io.hpmon.model.Group;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Resource;
import io.hpmon.model.Stretch;
import io.hpmon.model.Text;
import java.util.List;

/** What is said when a condition ends. */
final class Endings {
  private Endings() {}

  static Finding of(Review review, OpenCondition open) {
    Finding was = open.finding();
    Resource resource = review.reading.resource();
    var details = new Fields().putAll(was.details());
    boolean gone =
        review.goneAt != null || (resource instanceof Governed governed && governed.deleted());
    if (was.details().containsKey("status")) {
      details.put("status", review.goneAt == null ? resource.status() : null);
    }
    String what = resource.kind().noun() + " " + resource.name();
    String title;
    if (resource instanceof Plan plan
        && (was.type() == AlertType.RESERVATION_EXPIRING
            || was.type() == AlertType.RESERVATION_LATE)) {
      title = ofBlock(review, open, plan, details);
    } else if (gone) {
      title = what + " is gone";
    } else {
      title = recovery(review, was, what, details);
    }
    String summary =
        "This ends the alert that began at "
            + review.when(open.since())
            + ": "
            + open.headline()
            + ".";
    return was.reworded(Text.line(title), summary, List.of(), details.toMap());
  }

  private static String recovery(Review review, Finding was, String what, Fields details) {
    Resource resource = review.reading.resource();
    return switch (was.type()) {
      case SCHEDULER_CONFIG_STUCK, COMPUTE_QUOTA_STUCK ->
          what + " has moved on to " + resource.status();
      case PLAN_IDLE ->
          what
              + (((Plan) resource).runningBlocks(review.now()).isEmpty()
                  ? " has stopped running"
                  : " is in use again");
      case PLAN_UNHEALTHY -> what + " reports no unhealthy instances";
      case CLUSTER_DEGRADED, CLUSTER_STRANDED ->
          ofGroup((Cluster) resource, String.valueOf(was.details().get("instanceGroup")), details);
      case MONITOR_BLIND -> "The monitor's reads for " + resource.name() + " work again";
      default -> what + " has recovered and is " + resource.status();
    };
  }

  private static String ofGroup(Cluster cluster, String name, Fields details) {
    String what = "Group " + name + " of cluster " + cluster.name();
    Group group =
        cluster.groups().stream()
            .filter(other -> other.name().equals(name))
            .findFirst()
            .orElse(null);
    if (group == null) {
      return what + " is gone";
    }
    details.put("currentCount", group.currentCount()).put("targetCount", group.targetCount());
    return what
        + (group.belowTarget()
            ? " is still short, but its plan has changed or paused"
            : " is at its target size");
  }

  private static String ofBlock(Review review, OpenCondition open, Plan plan, Fields details) {
    Finding was = open.finding();
    Block block =
        plan.blocks().stream()
            .filter(any -> new BlockAlerts(review, plan, any).key(was.type()).equals(was.key()))
            .findFirst()
            .orElse(null);
    if (block != null) {
      details.putAll(new BlockAlerts(review, plan, block).details());
    }
    if (was.type() == AlertType.RESERVATION_LATE) {
      boolean started = block != null && block.has("Active") && review.goneAt == null;
      return "The late block of plan "
          + plan.name()
          + (started ? " has started" : " is no longer awaited");
    }
    String outcome = block == null ? "gone" : outcome(review, open, plan, block);
    details.put("outcome", outcome);
    return "The countdown of plan "
        + plan.name()
        + " is over: the reservation "
        + (outcome.equals("extended") ? "was " : outcome.equals("gone") ? "is " : "has ")
        + outcome;
  }

  private static String outcome(Review review, OpenCondition open, Plan plan, Block block) {
    Stretch stretch =
        Stretch.of(plan).stream()
            .filter(any -> any.blocks().contains(block))
            .findFirst()
            .orElse(null);
    if (stretch == null) {
      return block.has("Expired") ? "expired" : "gone";
    }
    if (stretch.last().over(review.now())) {
      return "expired";
    }
    return review.goneAt == null && stretch.end().isAfter(Countdown.endOf(open))
        ? "extended"
        : "gone";
  }
}
