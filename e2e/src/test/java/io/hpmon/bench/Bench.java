package io.hpmon.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Account;
import io.hpmon.e2e.LambdaProcess;
import io.hpmon.e2e.Template;
import io.hpmon.e2e.Wire;
import io.hpmon.model.Scope;
import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints the tables of docs/performance.md. */
public final class Bench {
  private static final Duration LATENCY = Duration.ofMillis(30);

  private interface Work {
    void run() throws Exception;
  }

  private Bench() {}

  public static void main(String[] args) throws Exception {
    // Otherwise Nagle's algorithm adds 40 ms to each reply.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.out.printf(
        "Java %s, %d cores, %d ms per call%n%n",
        Runtime.version(), Runtime.getRuntime().availableProcessors(), LATENCY.toMillis());
    System.out.println(
        "| Poll | Seconds | CPU seconds | SageMaker calls | DynamoDB calls | Read units | Write"
            + " units | SNS calls | Log bytes | Peak MB |");
    System.out.println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    List<String> parts = args.length == 0 ? List.of("baseline", "scope", "fleet") : List.of(args);
    for (String part : parts) {
      switch (part) {
        case "baseline" -> {
          for (int scale : new int[] {1, 10}) {
            oneScope("Baseline", Baseline.class.getName() + "::handleRequest", scale, 1);
          }
        }
        case "scope" -> {
          for (int scale : new int[] {1, 10, 30}) {
            oneScope(
                "Monitor",
                Template.with(Map.of()).properties("PollFunction").text("Handler"),
                scale,
                20);
          }
        }
        case "fleet" -> {
          fleet(50);
          fleet(500);
        }
        default ->
            throw new IllegalArgumentException(part + " is not one of baseline, scope and fleet");
      }
    }
  }

  private static void oneScope(String label, String handler, int scale, int idlePolls)
      throws Exception {
    try (var cloud = new StubCloud()) {
      Account well = account(Template.HOME, scale, false);
      cloud.accounts = scope -> well;
      cloud.latency = LATENCY;
      String name = label + " x" + scale;
      try (var poll =
          new LambdaProcess(
              template(cloud, Map.of()),
              "PollFunction",
              handler,
              Map.of("AWS_ENDPOINT_URL", cloud.url()))) {
        measure(name + ", first, from cold", cloud, poll, 1, () -> poll.succeed("{}"));
        for (int warmUp = 1; warmUp < idlePolls; warmUp++) {
          poll.succeed("{}");
        }
        measure(
            name + ", idle",
            cloud,
            poll,
            idlePolls,
            () -> assertThat(poll.succeed("{}").integer("raised")).isIn(null, 0));
        Account failed = account(Template.HOME, scale, true);
        cloud.accounts = scope -> failed;
        measure(
            name + ", everything fails",
            cloud,
            poll,
            1,
            () ->
                assertThat(poll.succeed("{}").child("sent").integer("event"))
                    .isIn(null, 51 * scale));
        assertThat(cloud.calls).containsKey("sns");
      }
    }
  }

  private static void fleet(int scopes) throws Exception {
    String members =
        IntStream.range(1, scopes / 5)
            .mapToObj(index -> String.valueOf(200_000_000_000L + index))
            .collect(Collectors.joining(","));
    try (var cloud = new StubCloud()) {
      var accounts = new ConcurrentHashMap<Scope, Account>();
      cloud.accounts = scope -> accounts.computeIfAbsent(scope, unused -> account(scope, 1, false));
      Template template =
          template(
              cloud,
              Map.of("Accounts", members, "Regions", "us-east-1,us-east-2,eu-north-1,ap-south-1"));
      try (var poll =
              new LambdaProcess(template, "PollFunction", Map.of("AWS_ENDPOINT_URL", cloud.url()))
                  .started();
          var worker =
              new LambdaProcess(
                  template, "WorkerFunction", Map.of("AWS_ENDPOINT_URL", cloud.url()))) {
        Work work =
            () -> {
              assertThat(cloud.queued).hasSize(scopes - 1);
              for (String scope : cloud.queued) {
                assertThat(
                        worker
                            .succeed(
                                Json.write(
                                    Map.of(
                                        "Records",
                                        List.of(Map.of("messageId", "m", "body", scope)))))
                            .children("batchItemFailures"))
                    .isEmpty();
              }
              cloud.queued.clear();
            };
        poll.succeed("{}");
        work.run();
        cloud.latency = LATENCY;
        measure(
            scopes + " scopes of x1, idle: PollFunction", cloud, poll, 1, () -> poll.succeed("{}"));
        measure(scopes + " scopes of x1, idle: all on one worker", cloud, worker, 1, work);
      }
    }
  }

  /** x1 is 3 clusters, 3 policies, 42 quotas, and 25 plans of which 3 are active. */
  private static Account account(Scope scope, int scale, boolean failed) {
    Instant today = Instant.now().truncatedTo(ChronoUnit.DAYS);
    var wire = new Wire(scope);
    for (int index = 0; index < 3 * scale; index++) {
      String name = "c" + index;
      wire.plan(
              name,
              failed ? "Failed" : "Active",
              today.minus(Duration.ofDays(1)),
              today.plus(Duration.ofDays(60)))
          .cluster(name, failed ? "Failed" : "InService", name)
          .policy(name, name, failed ? "UpdateFailed" : "Created");
      for (int team = 0; team < 14; team++) {
        wire.quota(name + "-team" + team, name, failed ? "UpdateFailed" : "Created");
      }
    }
    for (int index = 0; index < 22 * scale; index++) {
      wire.plan(
          "old" + index,
          "Expired",
          today.minus(Duration.ofDays(90)),
          today.minus(Duration.ofDays(60)));
    }
    return wire.account;
  }

  private static Template template(StubCloud cloud, Map<String, String> parameters) {
    Template template = Template.with(parameters);
    template
        .ofType("AWS::SNS::Topic")
        .forEach(id -> template.refs.put(id, "arn:aws:sns:us-west-2:111122223333:" + id));
    template.refs.put("ScopeQueue", cloud.url() + "/queue");
    return template;
  }

  /** Prints the mean of {@code runs}. */
  private static void measure(
      String name, StubCloud cloud, LambdaProcess lambda, int runs, Work work) throws Exception {
    cloud.calls.clear();
    cloud.table.readUnits = 0;
    cloud.table.writeUnits = 0;
    int logged = lambda.log().length();
    Duration cpu = cpu(lambda);
    long began = System.nanoTime();
    for (int run = 0; run < runs; run++) {
      work.run();
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %.2f | %d | %d | %d | %d | %d | %d | %s |%n",
        name,
        (System.nanoTime() - began) / 1e9 / runs,
        cpu(lambda).minus(cpu).toMillis() / 1e3 / runs,
        cloud.calls.getOrDefault("sagemaker", 0) / runs,
        cloud.calls.getOrDefault("dynamodb", 0) / runs,
        cloud.table.readUnits / runs,
        cloud.table.writeUnits / runs,
        cloud.calls.getOrDefault("sns", 0) / runs,
        (lambda.log().length() - logged) / runs,
        peakMegabytes(lambda));
  }

  private static Duration cpu(LambdaProcess lambda) {
    return lambda.handle().info().totalCpuDuration().orElseThrow();
  }

  /** Only Linux tells. */
  private static String peakMegabytes(LambdaProcess lambda) throws IOException {
    Path status = Path.of("/proc", String.valueOf(lambda.handle().pid()), "status");
    Matcher peak =
        Pattern.compile("VmHWM:\\s+(\\d+)")
            .matcher(Files.exists(status) ? Files.readString(status) : "");
    return peak.find() ? String.valueOf(Long.parseLong(peak.group(1)) / 1024) : "-";
  }
}
