package io.hpmon.simulation;

import io.hpmon.model.ClusterEvent;
import io.hpmon.testing.FakeCluster;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** What HyperPod says of the home cluster. There are few kinds, so that they repeat. */
record EventSource(Random random, FakeCluster cluster) {
  /** Mostly one event, and now and then faults of so many nodes that they are told together. */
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

  /** One without a reason has its cause looked up. */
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
