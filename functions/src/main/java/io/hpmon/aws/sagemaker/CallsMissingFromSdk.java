package io.hpmon.aws.sagemaker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import io.hpmon.model.Text;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.support.Json;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.interceptor.Context.ModifyHttpRequest;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;

/**
 * Makes the SageMaker calls that this SDK version lacks. Each starts as a {@code ListClusters}
 * request, whose name and body are replaced before it is signed. Once the SDK has them, delete this
 * class and call them in {@link LookupCalls}.
 */
@Internal
public final class CallsMissingFromSdk implements ExecutionInterceptor {
  private record Replacement(String operation, String body) {}

  private static final ExecutionAttribute<Replacement> REPLACEMENT =
      new ExecutionAttribute<>("hpmon.NewerCalls");

  /** {@code options} must come from a {@link RawReply.Capture}, which receives the result. */
  static void call(
      SageMakerClient client,
      AwsRequestOverrideConfiguration options,
      AwsOperation operation,
      Map<String, Object> request) {
    var replacement = new Replacement(operation.name(), Json.write(request));
    client.listClusters(
        placeholder ->
            placeholder.overrideConfiguration(
                options.toBuilder().putExecutionAttribute(REPLACEMENT, replacement).build()));
  }

  @Override
  public SdkHttpRequest modifyHttpRequest(
      ModifyHttpRequest context, ExecutionAttributes attributes) {
    Replacement replacement = attributes.getAttribute(REPLACEMENT);
    return replacement == null
        ? context.httpRequest()
        : context.httpRequest().toBuilder()
            .putHeader("X-Amz-Target", "SageMaker." + replacement.operation())
            .putHeader("Content-Length", String.valueOf(Text.bytes(replacement.body())))
            .build();
  }

  @Override
  public Optional<RequestBody> modifyHttpContent(
      ModifyHttpRequest context, ExecutionAttributes attributes) {
    Replacement replacement = attributes.getAttribute(REPLACEMENT);
    return replacement == null
        ? context.requestBody()
        : Optional.of(RequestBody.fromString(replacement.body(), UTF_8));
  }
}
