package io.hpmon.simulation;

import io.hpmon.model.ClusterEvent;
import io.hpmon.testing.FakeCluster;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Makes HyperPod's events for the home cluster. There are only a few different ones, so that
 * repeats occur.
 */
record EventSource(Random random, FakeCluster cluster) {
  /**
   * Usually one event. Sometimes five nodes fail at once, which is enough for one combined alert.
   */
  List<ClusterEvent> next() {
    return switch (random.nextInt(12)) {
      case 0 -> IntStream.range(0, 5).mapToObj(node -> fault(node, true)).toList();
      case 1, 2 -> List.of(error());
      default -> List.of(fault(random.nextInt(2), random.nextInt(4) > 0));
    };
  }

  private ClusterEvent fault(int node, boolean repaired) {
    return new ClusterEvent.NodeUnhealthy(
        cluster.arn, "prod", "i-" + node, "Xid", repaired ? "Reboot" : "None", null);
  }

  /** Half of these have no reason, so that the monitor must look up the cause. */
  private ClusterEvent error() {
    return new ClusterEvent.Failure(
        cluster.arn,
        "prod",
        "workers",
        "i-" + random.nextInt(2),
        "Failed to provision",
        random.nextBoolean() ? "no capacity" : null,
        "event-1");
  }
}
