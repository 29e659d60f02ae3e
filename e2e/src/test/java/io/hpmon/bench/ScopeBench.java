package io.hpmon.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Account;
import io.hpmon.e2e.AccountBuilder;
import io.hpmon.e2e.LambdaProcess;
import io.hpmon.e2e.Template;
import io.hpmon.model.Scope;
import io.hpmon.model.read.AwsOperation;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/**
 * Measures one scope: its first poll, idle polls, and a poll in which every resource has failed.
 */
final class ScopeBench {
  static final String POLL = Template.with(Map.of()).properties("PollFunction").text("Handler");
  static final List<String> RELEASE = List.of("src/test/resources/released/2ef6a02/classes.jar");
  static final Map<String, String> WITH_EC2 = Map.of("Ec2Reservations", "on");
  private static final int IDLE_POLLS = 10;

  private ScopeBench() {}

  static void baseline() throws Exception {
    Measurement.printHeading();
    for (int scale : new int[] {1, 10}) {
      run(
          "Baseline",
          BaselineMonitor.class.getName() + "::handleRequest",
          List.of("target/test-classes"),
          Map.of(),
          scale,
          1);
    }
  }

  static void release() throws Exception {
    Measurement.printHeading();
    for (int scale : new int[] {1, 10}) {
      run("First release", POLL, RELEASE, Map.of(), scale, IDLE_POLLS);
    }
  }

  static void monitor() throws Exception {
    Measurement.printHeading();
    Measurement usual = run("Monitor", POLL, List.of(), WITH_EC2, 1, IDLE_POLLS);
    run("Monitor", POLL, List.of(), WITH_EC2, 10, IDLE_POLLS);
    run("With three routes", POLL, List.of(), StubCloud.ROUTED, 1, IDLE_POLLS);
    usual
        .plus(ListingBench.extra(WITH_EC2).dividedBy(ListingBench.MINUTES))
        .plus(GpuReadBench.extra(WITH_EC2).dividedBy(GpuReadBench.MINUTES))
        .printMonth("One typical account", 6, 1000);
  }

  /**
   * At scale 1 (x1), the account has 3 clusters, 3 policies, 42 quotas, 25 plans of which 3 are
   * active, and 2 Capacity Blocks.
   */
  static AccountBuilder account(Scope scope, int scale, boolean failed) {
    Instant today = Instant.now().truncatedTo(ChronoUnit.DAYS);
    var builder = new AccountBuilder(scope);
    builder.account.serve(AwsOperation.DescribeTrainingPlanExtensionHistory, request -> Map.of());
    builder.account.serveGpus((cluster, hour) -> 80.0);
    for (int index = 0; index < 3 * scale; index++) {
      String name = "c" + index;
      builder
          .plan(
              name,
              failed ? "Failed" : "Active",
              today.minus(Duration.ofDays(1)),
              today.plus(Duration.ofDays(60)))
          .cluster(name, failed ? "Failed" : "InService", name)
          .policy(name, name, failed ? "UpdateFailed" : "Created");
      for (int team = 0; team < 14; team++) {
        builder.quota(name + "-team" + team, name, failed ? "UpdateFailed" : "Created");
      }
    }
    for (int index = 0; index < 22 * scale; index++) {
      builder.plan(
          "old" + index,
          "Expired",
          today.minus(Duration.ofDays(90)),
          today.minus(Duration.ofDays(60)));
    }
    for (int index = 0; index < 2 * scale; index++) {
      builder.capacityBlock(
          "cr-" + index,
          "52000 USD",
          today.minus(Duration.ofDays(1)),
          today.plus(Duration.ofDays(60)));
    }
    return builder;
  }

  /** Returns the mean of the idle polls. */
  private static Measurement run(
      String label,
      String handler,
      List<String> classes,
      Map<String, String> parameters,
      int scale,
      int idlePolls)
      throws Exception {
    try (var cloud = new StubCloud()) {
      Account well = account(Template.HOME, scale, false).account;
      cloud.accounts = scope -> well;
      String name = label + " x" + scale;
      // Pause now, so that the first measurement does not pause while the process is starting.
      cloud.pause();
      try (var poll =
          new LambdaProcess(
              cloud.template(parameters), "PollFunction", handler, classes, cloud.environment())) {
        Measurement.measure(cloud, poll, () -> poll.succeed("{}"))
            .print(name + ", first, from cold", poll);
        Measurement idle = Measurement.ZERO;
        for (int run = 1 - idlePolls; run < idlePolls; run++) {
          Measurement sample =
              Measurement.measure(
                  cloud,
                  poll,
                  () -> assertThat(poll.succeed("{}").integer("raised")).isIn(null, 0));
          idle = run < 0 ? idle : idle.plus(sample);
        }
        idle = idle.dividedBy(idlePolls).print(name + ", idle", poll);
        Account failed = account(Template.HOME, scale, true).account;
        cloud.accounts = scope -> failed;
        Measurement.measure(
                cloud,
                poll,
                () ->
                    assertThat(poll.succeed("{}").child("sent").integer("event"))
                        .isIn(null, 51 * scale))
            .print(name + ", everything fails", poll);
        assertThat(cloud.calls).containsKey("sns");
        return idle;
      }
    }
  }
}
