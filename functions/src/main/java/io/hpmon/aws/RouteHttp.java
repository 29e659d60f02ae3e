package io.hpmon.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.delivery.route.Http;
import io.hpmon.delivery.route.config.Endpoint;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URL;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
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
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration TIMEOUT = Duration.ofSeconds(8);

  /**
   * Far more than is quoted, since the route's secrets are taken out of a reply before it is cut.
   */
  private static final int MAX_REPLY_BYTES = 4096;

  private final Duration timeout;
  private final ExecutorService callers = Tasks.daemons();

  /** By the certificates that it trusts. With none, a client trusts Java's own. */
  private final Map<List<Certificate>, SdkHttpClient> clients = new ConcurrentHashMap<>();

  public RouteHttp() {
    this(TIMEOUT);
  }

  RouteHttp(Duration timeout) {
    this.timeout = timeout;
  }

  @Override
  public Reply post(Endpoint endpoint, String json) {
    byte[] body = json.getBytes(UTF_8);
    var statusOnly = new AtomicReference<Reply>();
    // Call on another thread: a reply that arrives byte by byte never hits the socket's timeout.
    Future<Reply> reply = callers.submit(() -> call(endpoint, body, statusOnly));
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

  private Reply call(Endpoint endpoint, byte[] body, AtomicReference<Reply> statusOnly)
      throws IOException {
    URI url = endpoint.url();
    // Unlike a URI, a URL knows its host even if the name has an underscore.
    URL server = url.toURL();
    var request =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.POST)
            .protocol(server.getProtocol())
            .host(server.getHost())
            .port(server.getPort() < 0 ? null : server.getPort())
            // The SDK would parse the query and encode it again, which can break a token in it.
            .encodedPath(
                url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()))
            .putHeader("Content-Type", "application/json")
            // Java sets Content-Length. If it is given here, Java streams the body and drops the
            // text of a 401.
            .putHeader("User-Agent", "hyperpod-monitor");
    endpoint.headers().forEach(request::putHeader);
    var content = ContentStreamProvider.fromByteArrayUnsafe(body);
    var post = HttpExecuteRequest.builder().request(request.build()).contentStreamProvider(content);
    var response =
        clients
            .computeIfAbsent(endpoint.trusted(), this::client)
            .prepareRequest(post.build())
            .call();
    int status = response.httpResponse().statusCode();
    String retryAfter = response.httpResponse().firstMatchingHeader("Retry-After").orElse(null);
    statusOnly.set(new Reply(status, "", retryAfter));
    try (InputStream text = response.responseBody().orElseGet(AbortableInputStream::createEmpty)) {
      return new Reply(
          status, new String(text.readNBytes(MAX_REPLY_BYTES), UTF_8).strip(), retryAfter);
    }
  }

  private SdkHttpClient client(List<Certificate> trusted) {
    var client =
        UrlConnectionHttpClient.builder().connectionTimeout(CONNECT_TIMEOUT).socketTimeout(timeout);
    if (!trusted.isEmpty()) {
      client.tlsTrustManagersProvider(() -> trustManagers(trusted));
    }
    return client.build();
  }

  private static TrustManager[] trustManagers(List<Certificate> trusted) {
    try {
      var store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate certificate : trusted) {
        store.setCertificateEntry("ca-" + store.size(), certificate);
      }
      var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      factory.init(store);
      return factory.getTrustManagers();
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException(e);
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
