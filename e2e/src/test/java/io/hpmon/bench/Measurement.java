package io.hpmon.bench;

import io.hpmon.e2e.LambdaProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The time, calls and other resources that one or more invocations used, by the name of each
 * metric.
 */
record Measurement(Map<String, Double> amounts) {
  static final Measurement ZERO = new Measurement(Map.of());
  private static final List<String> COUNTS =
      List.of(
          "connections",
          "sagemaker",
          "ec2",
          "monitoring",
          "dynamodb",
          "read units",
          "write units",
          "sns",
          "log bytes");

  interface Work {
    void run() throws Exception;
  }

  /**
   * Measures one invocation. It first waits until the connections of the previous invocation have
   * closed.
   */
  static Measurement measure(StubCloud cloud, LambdaProcess lambda, Work work) throws Exception {
    cloud.pause();
    int logged = lambda.log().length();
    Duration cpu = cpu(lambda);
    long began = System.nanoTime();
    work.run();
    var amounts =
        new HashMap<>(
            Map.of(
                "invocations",
                1.0,
                "seconds",
                (System.nanoTime() - began) / 1e9,
                "cpu",
                cpu(lambda).minus(cpu).toMillis() / 1e3,
                "log bytes",
                (double) (lambda.log().length() - logged),
                "connections",
                (double) cloud.connections.size(),
                "read units",
                (double) cloud.table.readUnits,
                "write units",
                (double) cloud.table.writeUnits));
    cloud.calls.forEach((service, count) -> amounts.put(service, count.doubleValue()));
    return new Measurement(amounts);
  }

  static void printHeading() {
    System.out.println(
        "| Poll | Seconds | CPU seconds | New connections | SageMaker calls | EC2 calls |"
            + " CloudWatch calls | DynamoDB calls | Read units | Write units | SNS calls | Log"
            + " bytes | Peak MB |");
    System.out.println("|---" + "|--:".repeat(12) + "|");
  }

  double amount(String what) {
    return amounts.getOrDefault(what, 0.0);
  }

  Measurement plus(Measurement other) {
    var sum = new HashMap<>(amounts);
    other.amounts.forEach((what, amount) -> sum.merge(what, amount, Double::sum));
    return new Measurement(sum);
  }

  Measurement minus(Measurement other) {
    return plus(other.dividedBy(-1));
  }

  Measurement dividedBy(double runs) {
    var mean = new HashMap<>(amounts);
    mean.replaceAll((what, amount) -> amount / runs);
    return new Measurement(mean);
  }

  Measurement print(String name, LambdaProcess lambda) throws IOException {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %.2f | %s | %s |%n",
        name,
        amount("seconds"),
        amount("cpu"),
        COUNTS.stream()
            .map(what -> String.valueOf(Math.round(amount(what))))
            .collect(Collectors.joining(" | ")),
        peakMegabytes(lambda));
    return this;
  }

  /**
   * Prints the cost of 30 days in which every minute is like this one. Prices are for x86_64 with 1
   * GB of memory, which gets 0.58 of a core.
   */
  void printMonth(String name, int alarms, int alerts) {
    double minutes = 30 * 24 * 60;
    var lines = new LinkedHashMap<String, Double>();
    lines.put("Lambda time", minutes * (amount("seconds") + amount("cpu") / 0.58) * 0.0000166667);
    lines.put("Lambda requests", minutes * amount("invocations") * 0.20 / 1e6);
    lines.put(
        "DynamoDB", minutes * (amount("read units") * 0.125 + amount("write units") * 0.625) / 1e6);
    lines.put("Logs", minutes * (amount("log bytes") + 700 * amount("invocations")) * 0.50 / 1e9);
    lines.put(
        "SQS",
        minutes
            * (amount("sqs") + 2 * (amount("invocations") - 1) + (amount("sqs") > 0 ? 15 : 0))
            * 0.40
            / 1e6);
    lines.put("Reads of CloudWatch", minutes * amount("monitoring") * 0.01 / 1000);
    lines.put("Alerts", alerts * (27 * 0.625 + 2 * 0.50) / 1e6);
    lines.put("Metrics and alarms", 2 * 0.30 + alarms * 0.10);
    lines.put("Total", lines.values().stream().mapToDouble(Double::doubleValue).sum());
    System.out.println(
        name
            + ", dollars a month: "
            + lines.entrySet().stream()
                .map(line -> String.format(Locale.ROOT, "%s %.2f", line.getKey(), line.getValue()))
                .collect(Collectors.joining(", ")));
  }

  private static Duration cpu(LambdaProcess lambda) {
    return lambda.handle().info().totalCpuDuration().orElseThrow();
  }

  /** The peak resident memory, or "-" on systems other than Linux. */
  private static String peakMegabytes(LambdaProcess lambda) throws IOException {
    Path status = Path.of("/proc", String.valueOf(lambda.handle().pid()), "status");
    Matcher peak =
        Pattern.compile("VmHWM:\\s+(\\d+)")
            .matcher(Files.exists(status) ? Files.readString(status) : "");
    return peak.find() ? String.valueOf(Long.parseLong(peak.group(1)) / 1024) : "-";
  }
}
