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
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;

/** Posts to routes with the HTTP client that the SDK uses. */
@Internal
public final class RouteHttp implements Http {
  private static final Duration LIMIT = Duration.ofSeconds(8);
  private static final int MAX_REPLY = 256;

  private final SdkHttpClient http;
  private final Duration limit;
  private final ExecutorService callers = Tasks.daemons();

  public RouteHttp() {
    this(
        UrlConnectionHttpClient.builder()
            .connectionTimeout(Duration.ofSeconds(3))
            .socketTimeout(LIMIT)
            .build(),
        LIMIT);
  }

  RouteHttp(SdkHttpClient http, Duration limit) {
    this.http = http;
    this.limit = limit;
  }

  @Override
  public Reply post(URI url, @Nullable String authorization, String json) {
    byte[] body = json.getBytes(UTF_8);
    var withoutText = new AtomicReference<Reply>();
    // On another thread, since a reply that trickles in would outlast any socket's limit.
    Future<Reply> reply = callers.submit(() -> call(url, authorization, body, withoutText::set));
    try {
      return reply.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      reply.cancel(true);
      // The exception's own message may have the host in it.
      var failure = new IllegalArgumentException(inWords(e));
      ErrorLog.log("posting to a route", failure);
      // The status says whether it was taken, whatever becomes of the text.
      return requireNonNullElse(withoutText.get(), new Reply(0, ErrorLog.reason(failure), null));
    }
  }

  private Reply call(
      URI url, @Nullable String authorization, byte[] body, Consumer<Reply> withoutText)
      throws IOException {
    var request =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.POST)
            .uri(url)
            // The SDK would take a query apart and write it anew, which spoils a token in it.
            .clearQueryParameters()
            .encodedPath(
                url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()))
            .putHeader("Content-Type", "application/json")
            .putHeader("Content-Length", String.valueOf(body.length))
            .putHeader("User-Agent", "hyperpod-monitor");
    if (authorization != null) {
      request.putHeader("Authorization", authorization);
    }
    HttpExecuteResponse response =
        http.prepareRequest(
                HttpExecuteRequest.builder()
                    .request(request.build())
                    .contentStreamProvider(ContentStreamProvider.fromByteArrayUnsafe(body))
                    .build())
            .call();
    int status = response.httpResponse().statusCode();
    String retryAfter = response.httpResponse().firstMatchingHeader("Retry-After").orElse(null);
    withoutText.accept(new Reply(status, "", retryAfter));
    try (InputStream text =
        response
            .responseBody()
            .map(InputStream.class::cast)
            .orElseGet(InputStream::nullInputStream)) {
      return new Reply(status, new String(text.readNBytes(MAX_REPLY), UTF_8).strip(), retryAfter);
    }
  }

  private static String inWords(Throwable failure) {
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
    return "the connection failed ("
        + requireNonNullElse(failure.getCause(), failure).getClass().getSimpleName()
        + ")";
  }
}
