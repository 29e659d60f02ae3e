package io.hpmon.cli.source;

import io.hpmon.model.gpu.GpuHistory;
import io.hpmon.support.Document;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** CloudWatch's side of GetMetricData, for a request with one metric and hourly values. */
final class CloudWatchProtocol {
  private static final String QUERY = "MetricDataQueries.member.1.";

  private CloudWatchProtocol() {}

  /**
   * {@code percent} gives the value for a dimension's value and the start of an hour, or null for
   * none.
   */
  static Account.Reply reply(
      Document request, BiFunction<String, Instant, @Nullable Double> percent) {
    String cluster = request.require(QUERY + "MetricStat.Metric.Dimensions.member.1.Value");
    Instant to = Instant.parse(request.require("EndTime"));
    Instant from =
        Collections.max(
            List.of(Instant.parse(request.require("StartTime")), to.minus(GpuHistory.KEPT_FOR)));
    var times = new StringBuilder();
    var values = new StringBuilder();
    for (Instant hour = from; hour.isBefore(to); hour = hour.plusSeconds(3600)) {
      Double value = percent.apply(cluster, hour);
      if (value != null) {
        times.append("<member>" + hour + "</member>");
        values.append("<member>" + value + "</member>");
      }
    }
    return new Account.Reply(
        200,
        "<GetMetricDataResponse><GetMetricDataResult><MetricDataResults><member><StatusCode>Complete</StatusCode>"
            + ("<Timestamps>" + times + "</Timestamps><Values>" + values + "</Values>")
            + "</member></MetricDataResults></GetMetricDataResult></GetMetricDataResponse>");
  }
}
