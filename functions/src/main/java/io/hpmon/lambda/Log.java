package io.hpmon.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.model.Fields;
import io.hpmon.model.Text;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.ReadException;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Json;
import io.hpmon.support.Time;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * One JSON object per line. The two custom metrics ride on such lines, in embedded metric format.
 */
final class Log {
  static final String DRY_RUN = "Dry run: state is kept in memory, and nothing is sent.";

  private static final int STACK_FRAMES = 12;

  private final PrintStream out;
  private final String stack;
  private final Time time;

  Log(PrintStream out, String stack, Time time) {
    this.out = out;
    this.stack = stack;
    this.time = time;
  }

  void line(String level, String message, Context context, Map<String, Object> fields) {
    print(level, message, new Fields().put("requestId", context.getAwsRequestId()).putAll(fields));
  }

  /** An error that AWS or a user caused is its message; any other gets its stack too. */
  void caught(String doing, Throwable error) {
    boolean expected =
        error instanceof ReadException
            || error instanceof RoutesSecret.Unread
            || error instanceof SdkException
            || error instanceof IllegalArgumentException;
    print(
        "WARN",
        "failed while " + doing,
        new Fields()
            .put("exception", error.getClass().getSimpleName())
            .put("cause", Text.clip(ErrorLog.reason(error), 2000))
            .put(
                "stack",
                expected
                    ? null
                    : Stream.of(error.getStackTrace())
                        .limit(STACK_FRAMES)
                        .map(String::valueOf)
                        .toList()));
  }

  private void print(String level, String message, Fields fields) {
    out.println(
        Json.write(
            new Fields()
                .put("timestamp", time.now().toString())
                .put("level", level)
                .put("message", message)
                .putAll(fields.toMap())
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
    // A zero says that nothing waits, so where that is not known there is no figure.
    if (oldest != null) {
      metrics.put(
          "OldestUndeliveredSeconds",
          Math.max(1, Duration.between(oldest, time.now()).toSeconds()));
    } else if (lead && run.receipt().complete()) {
      metrics.put("OldestUndeliveredSeconds", 0);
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
