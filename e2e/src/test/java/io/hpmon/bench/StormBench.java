package io.hpmon.bench;

import io.hpmon.e2e.AccountBuilder;
import io.hpmon.e2e.LambdaProcess;
import io.hpmon.e2e.Template;
import io.hpmon.support.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Measures how long a new critical alert waits for its mail and its page, with and without a
 * backlog ahead of it.
 */
final class StormBench {
  private static final int EVENTS = 1500;
  private static final int ROUNDS = 3;
  private static final int LONG_STORM_ROUNDS = 14;

  private final StubCloud cloud;
  private final LambdaProcess poll;
  private final AccountBuilder builder = ScopeBench.account(Template.HOME, 1, false);
  private final Map<String, List<double[]>> waits = new LinkedHashMap<>();
  private int failures;

  private StormBench(StubCloud cloud, LambdaProcess poll) {
    this.cloud = cloud;
    this.poll = poll;
    cloud.accounts = scope -> builder.account;
  }

  static void run() throws Exception {
    onANewStack(false);
    onANewStack(true);
  }

  private static void onANewStack(boolean longStorm) throws Exception {
    try (var cloud = new StubCloud()) {
      Template template = cloud.template(StubCloud.ROUTED);
      try (var poll = new LambdaProcess(template, "PollFunction", cloud.environment()).started();
          var events = new LambdaProcess(template, "EventFunction", cloud.environment())) {
        var bench = new StormBench(cloud, poll);
        if (longStorm) {
          bench.longStorm(events);
        } else {
          bench.rounds(events);
        }
      }
    }
  }

  private void rounds(LambdaProcess events) throws Exception {
    poll.succeed("{}");
    for (int warmUp = 0; warmUp < 5; warmUp++) {
      measureNewFailure("");
    }
    Measurement storm = Measurement.ZERO;
    for (int round = 0; round < ROUNDS; round++) {
      measureNewFailure("Nothing");
      cloud.refused = "EventTopic";
      measureNewFailure("EventTopic refuses everything");
      sendNodeEvents(events, round);
      Measurement measurement = measureNewFailure("1,500 new node events");
      storm = round == 0 ? measurement : storm;
      cloud.refused = null;
      measureNewFailure("1,500 alerts that wait for EventTopic");
    }
    waits.remove("");
    System.out.println(
        "| Other work | Seconds until the mail | Seconds until the page |\n|---|--:|--:|");
    waits.forEach(
        (ahead, times) ->
            System.out.printf(
                Locale.ROOT, "| %s | %.2f | %.2f |%n", ahead, median(times, 0), median(times, 1)));
    Measurement.printHeading();
    storm.print("A storm of 1,500 node events", poll);
  }

  /**
   * Prints what an event costs in the first and in the last poll of a long storm, on a new table.
   */
  private void longStorm(LambdaProcess events) throws Exception {
    System.out.println(
        "\n| Node events of one storm | The poll's write units for each |\n|---|--:|");
    poll.succeed("{}");
    for (int round = 0; round < LONG_STORM_ROUNDS; round++) {
      sendNodeEvents(events, round);
      Measurement stored = Measurement.measure(cloud, poll, () -> poll.succeed("{}"));
      if (round == 0 || round == LONG_STORM_ROUNDS - 1) {
        System.out.printf(
            Locale.ROOT,
            "| %,d to %,d | %.2f |%n",
            round * EVENTS + 1,
            (round + 1) * EVENTS,
            stored.amount("write units") / EVENTS);
      }
    }
  }

  /**
   * Sends one event for each of 1,500 nodes. Each round uses new instance ids, so that no event is
   * a repeat.
   */
  private void sendNodeEvents(LambdaProcess events, int round) throws Exception {
    cloud.latency = Duration.ZERO;
    for (int node = 0; node < EVENTS; node++) {
      events.succeed(
          Json.write(
              Map.of(
                  "source",
                  "aws.sagemaker",
                  "detail-type",
                  "SageMaker HyperPod Cluster Node Health Event",
                  "detail",
                  Map.of(
                      "ClusterArn",
                      "arn:aws:sagemaker:us-west-2:111122223333:cluster/c1",
                      "ClusterName",
                      "c1",
                      "InstanceId",
                      String.format("i-%x%016x", round, node),
                      "HealthSummary",
                      Map.of(
                          "HealthStatus",
                          "Unhealthy",
                          "HealthStatusReason",
                          "A GPU stopped responding.",
                          "RepairAction",
                          "Reboot")))));
    }
    cloud.latency = StubCloud.LATENCY;
  }

  private Measurement measureNewFailure(String ahead) throws Exception {
    String team = "fresh" + failures++ + "x";
    builder.quota(team, "c0", "CreateFailed");
    return Measurement.measure(
        cloud,
        poll,
        () -> {
          long began = System.nanoTime();
          poll.invoke("{}");
          waits
              .computeIfAbsent(ahead, unused -> new ArrayList<>())
              .add(
                  Stream.of("AlertTopic", "routing_key")
                      .mapToDouble(
                          where ->
                              (cloud.arrival(where, "Quota." + team + ".failed") - began) / 1e9)
                      .toArray());
        });
  }

  private static double median(List<double[]> times, int which) {
    return times.stream().mapToDouble(both -> both[which]).sorted().toArray()[times.size() / 2];
  }
}
