package io.hpmon.model.read;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Kind;
import io.hpmon.model.Plan;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Resource;
import io.hpmon.model.Text;
import io.hpmon.model.gpu.GpuMetric;
import io.hpmon.model.money.Extension;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * A read that may be denied or fail without making the monitor blind. The member role of the first
 * release grants no lookup, so every alert must be able to go out without its lookups.
 *
 * @param arn the resource that is looked up; empty for the whole scope
 * @param part what is looked up within that resource or scope, such as an event's id
 */
@Internal
public record Lookup<T>(AwsOperation operation, String arn, String part) {
  /** What a lookup found, or why it failed. Both are null if the lookup was not made. */
  public record Result<T>(@Nullable T found, @Nullable ReadFault fault) {
    /** The fault's reason, short enough to quote in an alert. Null if there is no fault. */
    public @Nullable String whyItFailed() {
      return fault == null ? null : Text.clip(fault.reason(), 200);
    }
  }

  /** Makes each lookup once, and never throws. */
  public interface Source {
    Source NONE =
        new Source() {
          @Override
          public <T> Result<T> ask(Lookup<T> lookup) {
            return new Result<>(null, null);
          }
        };

    <T> Result<T> ask(Lookup<T> lookup);

    /** Runs jobs that make lookups, so that a slow lookup does not use up the others' time. */
    default void runInParallel(List<Runnable> jobs) {
      jobs.forEach(Runnable::run);
    }
  }

  /** The failure message of a cluster event, which EventBridge leaves out. Empty if it has none. */
  public static Lookup<String> eventCause(String clusterArn, String eventId) {
    return new Lookup<>(AwsOperation.DescribeClusterEvent, clusterArn, eventId);
  }

  public static Lookup<List<Extension>> history(Plan plan) {
    return new Lookup<>(AwsOperation.DescribeTrainingPlanExtensionHistory, plan.arn(), "");
  }

  /** The offers to extend a plan, shortest first. */
  public static Lookup<List<Extension>> offers(Plan plan) {
    return new Lookup<>(AwsOperation.SearchTrainingPlanOfferings, plan.arn(), "");
  }

  /** The offers to extend a plan by this long. */
  public static Lookup<List<Extension>> offers(Plan plan, Duration length) {
    return new Lookup<>(
        AwsOperation.SearchTrainingPlanOfferings, plan.arn(), String.valueOf(length.toHours()));
  }

  /** The names of the training jobs in progress on a plan. */
  public static Lookup<List<String>> jobs(Plan plan) {
    return new Lookup<>(AwsOperation.ListTrainingJobs, plan.arn(), "");
  }

  public static Lookup<List<String>> endpoints() {
    return new Lookup<>(AwsOperation.ListEndpoints, "", "");
  }

  /** The ARNs of the plans that an endpoint runs on. */
  public static Lookup<List<String>> plansOfEndpoint(String name) {
    return new Lookup<>(AwsOperation.DescribeEndpoint, "", name);
  }

  /** The names of the Studio apps that run on a plan. */
  public static Lookup<List<String>> apps(Plan plan) {
    return new Lookup<>(AwsOperation.ListApps, plan.arn(), "");
  }

  /** Those of the subnets that exist. */
  public static Lookup<List<Subnet>> subnets(List<String> ids) {
    return new Lookup<>(AwsOperation.DescribeSubnets, "", String.join(" ", ids));
  }

  /** A page of SageMaker's quotas. With a {@code code}, only that quota is asked for. */
  public static Lookup<QuotaPage> quotas(@Nullable String code, @Nullable String token) {
    return new Lookup<>(
        AwsOperation.ListServiceQuotas,
        "",
        requireNonNullElse(code, "") + " " + requireNonNullElse(token, ""));
  }

  /** A cluster's average GPU utilisation in percent, by the start of each hour that has a value. */
  public static Lookup<NavigableMap<Instant, Double>> gpuHours(
      String clusterArn, GpuMetric.Query query) {
    return new Lookup<>(AwsOperation.GetMetricData, clusterArn, query.text());
  }

  /** Whoever creates a lookup must give it the result type of its operation. */
  @SuppressWarnings("unchecked")
  public T cast(Object found) {
    return (T) found;
  }

  /** Every resource of a kind that is read as a lookup. */
  public static Lookup<List<Resource>> list(Kind kind) {
    return new Lookup<>(kind.list(), "", "");
  }

  /** One resource of a kind that is read as a lookup. */
  public static Lookup<Resource> describe(Resource resource) {
    return new Lookup<>(resource.kind().describe(), resource.arn(), "");
  }
}
