package io.hpmon.aws.sagemaker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Consumer;
import software.amazon.awssdk.core.interceptor.Context.ModifyHttpResponse;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/**
 * Hands over a reply's JSON, for what this SDK version does not model: {@code StatusDetails},
 * {@code InstanceTypeDetails}, {@code SlurmConfig}, and the settings {@code IdleResourceSharing}
 * and {@code AbsoluteBorrowLimits}. Once the SDK has them, delete this class and the {@code raw}
 * arguments.
 */
@Internal
public final class RawReply implements ExecutionInterceptor {
  /** Set on a request, to receive the body. */
  public static final ExecutionAttribute<Consumer<String>> RECEIVER =
      new ExecutionAttribute<>("hpmon.RawReply");

  @Override
  public Optional<InputStream> modifyHttpResponseContent(
      ModifyHttpResponse context, ExecutionAttributes attributes) {
    Consumer<String> receiver = attributes.getAttribute(RECEIVER);
    if (receiver == null || context.responseBody().isEmpty()) {
      return context.responseBody();
    }
    try (InputStream body = context.responseBody().get()) {
      byte[] bytes = body.readAllBytes();
      receiver.accept(new String(bytes, UTF_8));
      return Optional.of(new ByteArrayInputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
