package io.hpmon.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Account;
import io.hpmon.e2e.AccountBuilder;
import io.hpmon.e2e.LambdaProcess;
import io.hpmon.e2e.Template;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import io.hpmon.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Measures one minute of polling 100 accounts in 5 Regions. Of the 500 scopes, 10 have the
 * resources of {@link ScopeBench}'s x1 account, and the others are empty.
 */
final class OrganizationBench {
  private static final Map<String, String> PARAMETERS =
      Map.of(
          "Accounts",
          "organization",
          "Ec2Reservations",
          "on",
          "Regions",
          "us-east-1,us-east-2,eu-north-1,ap-south-1");
  private static final int BUSY_SCOPES = 10;
  private static final int CYCLE = 15;
  private static final int MEASURED = 3;

  private OrganizationBench() {}

  static void run() throws Exception {
    try (var cloud = new StubCloud()) {
      cloud.organization =
          Stream.concat(
                  Stream.of(Template.HOME.account()),
                  LongStream.range(1, 100)
                      .mapToObj(index -> String.valueOf(200_000_000_000L + index)))
              .toList();
      var accounts = new ConcurrentHashMap<Scope, Account>();
      cloud.accounts =
          scope ->
              accounts.computeIfAbsent(
                  scope,
                  unused ->
                      ScopeBench.account(
                              scope,
                              scope.region().equals(Template.HOME.region())
                                      && cloud.organization.indexOf(scope.account()) < BUSY_SCOPES
                                  ? 1
                                  : 0,
                              false)
                          .account);
      Template template = cloud.template(PARAMETERS);
      try (var poll = new LambdaProcess(template, "PollFunction", cloud.environment()).started()) {
        slowDownEmptyScopes(cloud, template, poll);
        measure(cloud, template, poll);
      }
    }
    try (var cloud = new StubCloud()) {
      cloud.organization =
          LongStream.range(1, 100)
              .mapToObj(index -> String.valueOf(200_000_000_000L + index))
              .toList();
      cloud.accounts = scope -> new AccountBuilder(scope).account;
      try (var poll =
          new LambdaProcess(
              cloud.template(PARAMETERS),
              "PollFunction",
              ScopeBench.POLL,
              ScopeBench.RELEASE,
              cloud.environment())) {
        poll.succeed("{}");
        System.out.println(
            "The first release queues " + cloud.queued.size() + " worker invocations a minute.");
      }
    }
  }

  /**
   * Gets the empty scopes onto their slower schedule, by rewriting their heads to say that they
   * have been empty for two days. Each pass starts a new worker, which has no old head in its
   * cache.
   */
  private static void slowDownEmptyScopes(StubCloud cloud, Template template, LambdaProcess poll)
      throws Exception {
    cloud.latency = Duration.ZERO;
    for (int round = 0; round < 2; round++) {
      try (var worker = new LambdaProcess(template, "WorkerFunction", cloud.environment())) {
        poll.succeed("{}");
        for (String message : cloud.takeQueued()) {
          work(worker, message);
        }
      }
      cloud.table.rewrite("scopes", "emptySince", scope -> Instant.now().minus(Duration.ofDays(2)));
    }
    cloud.latency = StubCloud.LATENCY;
  }

  /** Each minute, another fifteenth of the empty scopes is made due. */
  private static void measure(StubCloud cloud, Template template, LambdaProcess poll)
      throws Exception {
    try (var worker = new LambdaProcess(template, "WorkerFunction", cloud.environment())) {
      Measurement scheduled = Measurement.ZERO;
      Measurement workers = Measurement.ZERO;
      for (int minute = 0; minute < CYCLE; minute++) {
        int dueMinute = minute;
        boolean measured = minute >= CYCLE - MEASURED;
        cloud.table.rewrite(
            "scopes",
            "polledAt",
            scope ->
                Instant.now()
                    .plusSeconds(minuteOf(Scope.parse(scope)) == dueMinute ? -60L * CYCLE : 1));
        Measurement sample = Measurement.measure(cloud, poll, () -> poll.succeed("{}"));
        scheduled = measured ? scheduled.plus(sample) : scheduled;
        for (String message : cloud.takeQueued()) {
          if (measured) {
            workers = workers.plus(Measurement.measure(cloud, worker, () -> work(worker, message)));
          } else {
            work(worker, message);
          }
        }
      }
      Measurement.printHeading();
      scheduled.dividedBy(MEASURED).print("Organization: PollFunction", poll);
      workers
          .dividedBy(MEASURED)
          .print(
              "Organization: all "
                  + Words.amount(workers.amount("invocations") / MEASURED)
                  + " worker invocations",
              worker);
      Measurement listings =
          ListingBench.extra(ScopeBench.WITH_EC2)
              .dividedBy((double) ListingBench.MINUTES / BUSY_SCOPES);
      scheduled
          .plus(workers)
          .dividedBy(MEASURED)
          .plus(listings)
          .plus(
              GpuReadBench.extra(ScopeBench.WITH_EC2)
                  .dividedBy((double) GpuReadBench.MINUTES / BUSY_SCOPES))
          .printMonth("The organization", 8, 10_000);
    }
  }

  /**
   * The minute of the 15 in which this scope is due. As in the fleet's own schedule, each minute
   * has a third of one of the five Regions.
   */
  private static int minuteOf(Scope scope) {
    return List.of("us-west-2", "us-east-1", "us-east-2", "eu-north-1", "ap-south-1")
                .indexOf(scope.region())
            * 3
        + (int) (Long.parseLong(scope.account()) % 3);
  }

  static void work(LambdaProcess worker, String message) throws Exception {
    assertThat(
            worker
                .succeed(
                    Json.write(
                        Map.of("Records", List.of(Map.of("messageId", "m", "body", message)))))
                .children("batchItemFailures"))
        .isEmpty();
  }
}
