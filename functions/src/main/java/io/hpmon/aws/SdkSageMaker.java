package io.hpmon.aws;

import io.hpmon.Internal;
import io.hpmon.aws.sagemaker.ClusterReplies;
import io.hpmon.aws.sagemaker.GovernedReplies;
import io.hpmon.aws.sagemaker.LookupCalls;
import io.hpmon.aws.sagemaker.PlanReplies;
import io.hpmon.aws.sagemaker.RawReply;
import io.hpmon.aws.sagemaker.ReplyValues;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.support.Deadline;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.support.Time;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;

/** The monitor's SageMaker calls, through the SDK. */
public final class SdkSageMaker implements ScopeClient {
  private static final int PAGE_SIZE = 100;

  private final SageMakerClient client;
  private final Scope scope;
  private final @Nullable AwsCredentialsProvider credentials;

  /**
   * {@code credentials} replace the client's own, so that one client serves a Region's accounts.
   */
  public SdkSageMaker(
      SageMakerClient client, Scope scope, @Nullable AwsCredentialsProvider credentials) {
    this.client = client;
    this.scope = scope;
    this.credentials = credentials;
  }

  @Override
  public Page list(Kind kind, @Nullable String token, Duration timeout) throws ReadException {
    var call = new Call(timeout);
    try {
      return switch (kind) {
        case SCHEDULER_CONFIG -> {
          var reply =
              client.listClusterSchedulerConfigs(
                  r ->
                      r.maxResults(PAGE_SIZE).nextToken(token).overrideConfiguration(call.plain()));
          yield page(
              reply.clusterSchedulerConfigSummaries(),
              one -> one.clusterSchedulerConfigArn(),
              GovernedReplies::policy,
              reply.nextToken());
        }
        case COMPUTE_QUOTA -> {
          var reply =
              client.listComputeQuotas(
                  r ->
                      r.maxResults(PAGE_SIZE)
                          .nextToken(token)
                          .overrideConfiguration(call.keepingRaw()));
          var raw = new HashMap<@Nullable String, Document>();
          call.raw()
              .children("ComputeQuotaSummaries")
              .forEach(entry -> raw.put(entry.text("ComputeQuotaArn"), entry));
          yield page(
              reply.computeQuotaSummaries(),
              one -> one.computeQuotaArn(),
              one ->
                  GovernedReplies.quota(
                      one, raw.getOrDefault(one.computeQuotaArn(), Document.EMPTY)),
              reply.nextToken());
        }
        case PLAN -> {
          var reply =
              client.listTrainingPlans(
                  r ->
                      r.maxResults(PAGE_SIZE).nextToken(token).overrideConfiguration(call.plain()));
          yield page(
              reply.trainingPlanSummaries(),
              one -> one.trainingPlanArn(),
              PlanReplies::plan,
              reply.nextToken());
        }
        case CLUSTER -> {
          var reply =
              client.listClusters(
                  r ->
                      r.maxResults(PAGE_SIZE).nextToken(token).overrideConfiguration(call.plain()));
          yield page(
              reply.clusterSummaries(),
              one -> one.clusterArn(),
              ClusterReplies::cluster,
              reply.nextToken());
        }
        default -> new Page(lookUp(Lookup.list(kind), timeout), null);
      };
    } catch (RuntimeException e) {
      throw Errors.reading(kind.listOperation(), e);
    }
  }

  @Override
  public Resource describe(Resource known, Duration timeout) throws ReadException {
    var call = new Call(timeout);
    try {
      return switch (known.kind()) {
        case SCHEDULER_CONFIG -> {
          var policy = (Governed) known;
          var reply =
              client.describeClusterSchedulerConfig(
                  r ->
                      r.clusterSchedulerConfigId(policy.id())
                          .overrideConfiguration(call.keepingRaw()));
          yield GovernedReplies.policy(policy, reply, call.raw());
        }
        case COMPUTE_QUOTA -> {
          var quota = (Governed) known;
          var reply =
              client.describeComputeQuota(
                  r -> r.computeQuotaId(quota.id()).overrideConfiguration(call.keepingRaw()));
          yield GovernedReplies.quota(quota, reply, call.raw());
        }
        case PLAN -> {
          // A shared plan may have the same name as one of ours.
          String name = scope.owns(known.arn()) ? known.name() : known.arn();
          yield PlanReplies.plan(
              known,
              client.describeTrainingPlan(
                  r -> r.trainingPlanName(name).overrideConfiguration(call.plain())));
        }
        case CLUSTER -> {
          // By ARN, since a new cluster can take a deleted one's name.
          var reply =
              client.describeCluster(
                  r -> r.clusterName(known.arn()).overrideConfiguration(call.keepingRaw()));
          yield ClusterReplies.cluster(known, reply, call.raw());
        }
        default -> lookUp(Lookup.describe(known), timeout);
      };
    } catch (RuntimeException e) {
      throw Errors.reading(known.kind().describeOperation(), e);
    }
  }

  @Internal
  @Override
  public <T> T lookUp(Lookup<T> lookup, Duration timeout) throws ReadException {
    Deadline deadline = Deadline.in(Time.SYSTEM, timeout);
    try {
      return lookup.cast(
          new LookupCalls(
                  client,
                  request -> {
                    var call =
                        new Call(Collections.max(List.of(deadline.left(), Duration.ofMillis(1))));
                    request.accept(call.keepingRaw());
                    return call.raw();
                  })
              .answer(lookup));
    } catch (RuntimeException e) {
      throw Errors.reading(lookup.operation().name(), e);
    }
  }

  /** An entry without an ARN cannot be told from others, or described. */
  private static <S> Page page(
      List<S> summaries,
      Function<S, @Nullable String> arn,
      Function<S, Resource> convert,
      @Nullable String token) {
    return new Page(
        summaries.stream()
            .filter(one -> ReplyValues.text(arn.apply(one)) != null)
            .map(convert)
            .toList(),
        "".equals(token) ? null : token);
  }

  private final class Call {
    private final AwsRequestOverrideConfiguration.Builder options;
    private String body = "";

    Call(Duration timeout) {
      options =
          AwsRequestOverrideConfiguration.builder()
              .apiCallTimeout(timeout)
              .credentialsProvider(credentials);
    }

    AwsRequestOverrideConfiguration plain() {
      return options.build();
    }

    AwsRequestOverrideConfiguration keepingRaw() {
      return options.putExecutionAttribute(RawReply.RECEIVER, received -> body = received).build();
    }

    Document raw() {
      return Json.parse(body);
    }
  }
}
