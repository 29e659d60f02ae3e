package io.hpmon.aws.cloudwatch;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.gpu.GpuMetric;
import io.hpmon.model.read.Lookup;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.cloudwatch.model.Dimension;
import software.amazon.awssdk.services.cloudwatch.model.GetMetricDataRequest;
import software.amazon.awssdk.services.cloudwatch.model.GetMetricDataResponse;
import software.amazon.awssdk.services.cloudwatch.model.Metric;
import software.amazon.awssdk.services.cloudwatch.model.MetricDataQuery;
import software.amazon.awssdk.services.cloudwatch.model.MetricDataResult;

/**
 * Reads GPU utilisation. It is made at the first such read, so that no other poll loads
 * CloudWatch's client.
 */
@Internal
public record CloudWatchCalls(
    CloudWatchClient client, @Nullable AwsCredentialsProvider credentials) {
  private static final int HOUR_SECONDS = 3600;

  /** Answers {@link Lookup#gpuHours}. A reply that is not whole counts as a failure. */
  public NavigableMap<Instant, Double> gpuHours(Lookup<?> lookup, Supplier<Duration> timeout) {
    GpuMetric.Query query = GpuMetric.Query.parse(lookup.part());
    var hours = new TreeMap<Instant, Double>();
    String token = null;
    do {
      GetMetricDataResponse reply = client.getMetricData(request(query, token, timeout.get()));
      token = reply.nextToken() == null || reply.nextToken().isEmpty() ? null : reply.nextToken();
      for (MetricDataResult result : reply.metricDataResults()) {
        requireWhole(result, token != null);
        for (int index = 0; index < result.timestamps().size(); index++) {
          double percent = result.values().get(index);
          if (percent >= 0) {
            hours.put(
                result.timestamps().get(index).truncatedTo(ChronoUnit.HOURS),
                Math.min(100, percent));
          }
        }
      }
    } while (token != null);
    return hours.subMap(query.from(), true, query.to(), false);
  }

  private GetMetricDataRequest request(
      GpuMetric.Query query, @Nullable String token, Duration timeout) {
    GpuMetric gpus = query.metric();
    Metric metric =
        Metric.builder()
            .namespace(gpus.namespace())
            .metricName(GpuMetric.NAME)
            .dimensions(Dimension.builder().name(gpus.dimension()).value(gpus.value()).build())
            .build();
    return GetMetricDataRequest.builder()
        .metricDataQueries(
            MetricDataQuery.builder()
                .id("gpus")
                .metricStat(stat -> stat.metric(metric).period(HOUR_SECONDS).stat("Average"))
                .build())
        .startTime(query.from())
        .endTime(query.to())
        .nextToken(token)
        .overrideConfiguration(
            config -> config.apiCallTimeout(timeout).credentialsProvider(credentials))
        .build();
  }

  /** CloudWatch reports these failures inside a reply with HTTP status 200. */
  private static void requireWhole(MetricDataResult result, boolean morePages) {
    String status = requireNonNullElse(result.statusCodeAsString(), "Complete");
    if (!status.equals("Complete") && !(morePages && status.equals("PartialData"))) {
      throw AwsServiceException.builder()
          .awsErrorDetails(
              AwsErrorDetails.builder()
                  .errorCode(status.equals("Forbidden") ? "AccessDenied" : status)
                  .errorMessage("the metric's status is " + status)
                  .build())
          .build();
    }
  }
}
