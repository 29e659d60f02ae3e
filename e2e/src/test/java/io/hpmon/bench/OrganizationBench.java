package io.hpmon.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Account;
import io.hpmon.e2e.LambdaProcess;
import io.hpmon.e2e.Template;
import io.hpmon.e2e.Wire;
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

/** A minute of 100 accounts in 5 Regions, of whose 500 scopes 10 are x1 and the rest empty. */
final class OrganizationBench {
  private static final Map<String, String> PARAMETERS =
      Map.of("Accounts", "organization", "Regions", "us-east-1,us-east-2,eu-north-1,ap-south-1");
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
                                      && cloud.organization.indexOf(scope.account()) < 10
                                  ? 1
                                  : 0,
                              false)
                          .account);
      Template template = cloud.template(PARAMETERS);
      try (var poll = new LambdaProcess(template, "PollFunction", cloud.environment()).started()) {
        bringToRest(cloud, template, poll);
        measure(cloud, template, poll);
      }
    }
    try (var cloud = new StubCloud()) {
      cloud.organization =
          LongStream.range(1, 100)
              .mapToObj(index -> String.valueOf(200_000_000_000L + index))
              .toList();
      cloud.accounts = scope -> new Wire(scope).account;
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
   * A day is made to pass by rewriting the scopes' heads. Another worker then starts knowing none.
   */
  private static void bringToRest(StubCloud cloud, Template template, LambdaProcess poll)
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
      Spent lead = Spent.NOTHING;
      Spent workers = Spent.NOTHING;
      for (int minute = 0; minute < CYCLE; minute++) {
        int turn = minute;
        boolean measured = minute >= CYCLE - MEASURED;
        cloud.table.rewrite(
            "scopes",
            "polledAt",
            scope ->
                Instant.now().plusSeconds(minuteOf(Scope.parse(scope)) == turn ? -60L * CYCLE : 1));
        Spent one = Spent.on(cloud, poll, () -> poll.succeed("{}"));
        lead = measured ? lead.plus(one) : lead;
        for (String message : cloud.takeQueued()) {
          if (measured) {
            workers = workers.plus(Spent.on(cloud, worker, () -> work(worker, message)));
          } else {
            work(worker, message);
          }
        }
      }
      Spent.printHeading();
      lead.over(MEASURED).print("Organization: PollFunction", poll);
      workers
          .over(MEASURED)
          .print(
              "Organization: all "
                  + Words.amount(workers.of("invocations") / MEASURED)
                  + " worker invocations",
              worker);
      lead.plus(workers).over(MEASURED).printMonth("The organization", 8, 10_000);
    }
  }

  /** As the fleet spreads five Regions: a third of one in each minute. */
  private static int minuteOf(Scope scope) {
    return List.of("us-west-2", "us-east-1", "us-east-2", "eu-north-1", "ap-south-1")
                .indexOf(scope.region())
            * 3
        + (int) (Long.parseLong(scope.account()) % 3);
  }

  private static void work(LambdaProcess worker, String message) throws Exception {
    assertThat(
            worker
                .succeed(
                    Json.write(
                        Map.of("Records", List.of(Map.of("messageId", "m", "body", message)))))
                .children("batchItemFailures"))
        .isEmpty();
  }
}
