package io.hpmon.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import io.hpmon.model.Fields;
import io.hpmon.poll.Monitor;
import io.hpmon.support.Json;
import io.hpmon.support.Time;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One JSON object per line. The two custom metrics ride on such lines, in embedded metric format.
 */
final class Log {
  static final String DRY_RUN = "Dry run: state is kept in memory, and nothing is sent.";

  private final PrintStream out;
  private final String stack;
  private final Time time;

  Log(PrintStream out, String stack, Time time) {
    this.out = out;
    this.stack = stack;
    this.time = time;
  }

  void line(String level, String message, Context context, Map<String, Object> fields) {
    out.println(
        Json.write(
            new Fields()
                .put("timestamp", time.now().toString())
                .put("level", level)
                .put("message", message)
                .put("requestId", context.getAwsRequestId())
                .putAll(fields)
                .toMap()));
  }

  /** Logs a poll. Only the stack's own counts as a sign of life. */
  void poll(Monitor.Run run, Map<String, Object> summary, boolean lead, Context context) {
    boolean succeeded = run.succeeded();
    var metrics = new Fields();
    Instant oldest = run.receipt().oldestUnsent();
    if (lead) {
      metrics.put("SuccessfulPolls", succeeded ? 1 : 0);
    }
    if (lead || oldest != null) {
      metrics.put(
          "OldestUndeliveredSeconds",
          oldest == null ? 0 : Duration.between(oldest, time.now()).toSeconds());
    }
    boolean troubled = run.poll() != null && !run.poll().snapshot().faults().isEmpty();
    line(
        succeeded ? troubled ? "WARN" : "INFO" : "ERROR",
        "poll",
        context,
        new Fields().putAll(summary).putAll(embedded(metrics.toMap())).toMap());
  }

  void dryRun(String mail) {
    out.println(DRY_RUN + " This mail would go out:\n\n" + mail);
  }

  private Map<String, Object> embedded(Map<String, Object> metrics) {
    if (metrics.isEmpty()) {
      return metrics;
    }
    var directive =
        Map.of(
            "Namespace", "HyperPodMonitor",
            "Dimensions", List.of(List.of("Stack")),
            "Metrics", metrics.keySet().stream().map(name -> Map.of("Name", name)).toList());
    return new Fields()
        .putAll(metrics)
        .put("Stack", stack)
        .put(
            "_aws",
            Map.of("Timestamp", time.now().toEpochMilli(), "CloudWatchMetrics", List.of(directive)))
        .toMap();
  }
}
