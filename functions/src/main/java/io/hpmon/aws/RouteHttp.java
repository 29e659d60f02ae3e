package io.hpmon.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.delivery.route.Http;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;

/** Posts to routes with the HTTP client that the SDK uses. */
@Internal
public final class RouteHttp implements Http {
  private static final Duration TIMEOUT = Duration.ofSeconds(8);
  private static final int MAX_REPLY_BYTES = 256;

  private final SdkHttpClient http;
  private final Duration timeout;
  private final ExecutorService callers = Tasks.daemons();

  public RouteHttp() {
    this(
        UrlConnectionHttpClient.builder()
            .connectionTimeout(Duration.ofSeconds(3))
            .socketTimeout(TIMEOUT)
            .build(),
        TIMEOUT);
  }

  RouteHttp(SdkHttpClient http, Duration timeout) {
    this.http = http;
    this.timeout = timeout;
  }

  @Override
  public Reply post(URI url, @Nullable String authorization, String json) {
    byte[] body = json.getBytes(UTF_8);
    var statusOnly = new AtomicReference<Reply>();
    // Call on another thread: a reply that arrives byte by byte never hits the socket's timeout.
    Future<Reply> reply = callers.submit(() -> call(url, authorization, body, statusOnly));
    try {
      return reply.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      reply.cancel(true);
      // The exception's own message may contain the host, which is part of the secret.
      var failure = new IllegalArgumentException(describe(e));
      ErrorLog.log("posting to a route", failure);
      // If the status arrived, it says whether the post was accepted, even without the body.
      return requireNonNullElse(statusOnly.get(), new Reply(0, ErrorLog.reason(failure), null));
    }
  }

  private Reply call(
      URI url, @Nullable String authorization, byte[] body, AtomicReference<Reply> statusOnly)
      throws IOException {
    var request =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.POST)
            .uri(url)
            // The SDK would parse the query and encode it again, which can break a token in it.
            .clearQueryParameters()
            .encodedPath(
                url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()))
            .putHeader("Content-Type", "application/json")
            .putHeader("Content-Length", String.valueOf(body.length))
            .putHeader("User-Agent", "hyperpod-monitor");
    if (authorization != null) {
      request.putHeader("Authorization", authorization);
    }
    var content = ContentStreamProvider.fromByteArrayUnsafe(body);
    var post = HttpExecuteRequest.builder().request(request.build()).contentStreamProvider(content);
    var response = http.prepareRequest(post.build()).call();
    int status = response.httpResponse().statusCode();
    String retryAfter = response.httpResponse().firstMatchingHeader("Retry-After").orElse(null);
    statusOnly.set(new Reply(status, "", retryAfter));
    try (InputStream text = response.responseBody().orElseGet(AbortableInputStream::createEmpty)) {
      return new Reply(
          status, new String(text.readNBytes(MAX_REPLY_BYTES), UTF_8).strip(), retryAfter);
    }
  }

  private static String describe(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof TimeoutException || cause instanceof SocketTimeoutException) {
        return "it did not answer in time";
      } else if (cause instanceof UnknownHostException) {
        return "its host's name does not resolve";
      } else if (cause instanceof ConnectException) {
        return "it cannot be connected to";
      } else if (cause instanceof SSLException) {
        return "TLS failed, as when its certificate is not trusted or is for another name";
      }
    }
    Throwable reported = requireNonNullElse(failure.getCause(), failure);
    return "the connection failed (" + reported.getClass().getSimpleName() + ")";
  }
}
