package io.hpmon.aws;

import static io.hpmon.model.read.AwsService.EC2;
import static io.hpmon.model.read.AwsService.SAGEMAKER;
import static io.hpmon.model.read.AwsService.SERVICE_QUOTAS;

import io.hpmon.Internal;
import io.hpmon.aws.cloudwatch.CloudWatchCalls;
import io.hpmon.aws.ec2.Ec2Calls;
import io.hpmon.aws.signed.ServiceQuotasCalls;
import io.hpmon.aws.signed.SignedClient;
import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.model.read.AwsService;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.support.Deadline;
import io.hpmon.support.Time;
import java.net.URI;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;

/**
 * Every read of one scope. It hands each to the client of its service, which is made at its first
 * use.
 */
@Internal
public final class AwsScopeClient implements ScopeClient {
  private final SdkSageMaker sageMaker;
  private final Scope scope;
  private final Function<AwsService, SignedClient> signed;
  private final Supplier<CloudWatchCalls> cloudWatch;
  private @Nullable Ec2Calls ec2;

  /**
   * @param credentials replace those of {@code clients}
   * @param endpoint replaces AWS for the services other than SageMaker, whose client has its own
   */
  public AwsScopeClient(
      Clients clients,
      SageMakerClient sageMaker,
      Scope scope,
      @Nullable AwsCredentialsProvider credentials,
      @Nullable URI endpoint) {
    this.sageMaker = new SdkSageMaker(sageMaker, scope, credentials);
    this.scope = scope;
    this.signed = service -> clients.signed(service, scope.region(), credentials, endpoint);
    this.cloudWatch =
        () -> new CloudWatchCalls(clients.cloudWatch(scope.region(), endpoint), credentials);
  }

  @Override
  public Page list(Kind kind, @Nullable String token, Duration timeout) throws ReadException {
    return kind.list().service() == AwsService.SAGEMAKER
        ? sageMaker.list(kind, token, timeout)
        : reading(kind.list(), () -> ec2().reservations(token, timeout));
  }

  @Override
  public Resource describe(Resource resource, Duration timeout) throws ReadException {
    AwsOperation operation = resource.kind().describe();
    return operation.service() == AwsService.SAGEMAKER
        ? sageMaker.describe(resource, timeout)
        : reading(operation, () -> ec2().reservation(resource, timeout))
            .orElseThrow(
                () ->
                    new ReadException(
                        operation.name(),
                        ReadException.Cause.NOT_FOUND,
                        resource.name() + " is not listed"));
  }

  @Override
  public <T> T lookUp(Lookup<T> lookup, Duration timeout) throws ReadException {
    AwsOperation operation = lookup.operation();
    Deadline deadline = Deadline.in(Time.SYSTEM, timeout);
    return switch (operation.service()) {
      case SAGEMAKER -> sageMaker.lookUp(lookup, timeout);
      case EC2 -> reading(operation, () -> lookup.cast(ec2().lookUp(lookup, deadline::timeout)));
      case CLOUDWATCH ->
          reading(
              operation, () -> lookup.cast(cloudWatch.get().gpuHours(lookup, deadline::timeout)));
      case SERVICE_QUOTAS ->
          reading(
              operation,
              () ->
                  lookup.cast(
                      new ServiceQuotasCalls(signed.apply(operation.service()))
                          .page(lookup, deadline.timeout())));
    };
  }

  private synchronized Ec2Calls ec2() {
    if (ec2 == null) {
      ec2 = new Ec2Calls(signed.apply(AwsService.EC2), scope);
    }
    return ec2;
  }

  private static <T> T reading(AwsOperation operation, Supplier<T> call) throws ReadException {
    try {
      return call.get();
    } catch (RuntimeException e) {
      throw Errors.reading(operation.name(), e);
    }
  }
}
