package io.hpmon.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.Loopback;
import io.hpmon.testing.Vendor;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;

class RouteHttpTest {
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private RouteHttp http = new RouteHttp();

  private Reply post(String target, HttpHandler handler) throws IOException {
    try (var server =
        new Loopback(
            exchange -> {
              requests.add(
                  exchange.getRequestURI()
                      + " "
                      + exchange.getRequestHeaders().getFirst("Authorization")
                      + " "
                      + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
              handler.handle(exchange);
            })) {
      return http.post(URI.create(server.url() + target), "Bearer SECRET", "\"é語\"");
    }
  }

  private void useShortTimeout() {
    http = new RouteHttp(UrlConnectionHttpClient.create(), Duration.ofSeconds(2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/a/b/",
        "/a%2Fb//c:d",
        "/?token=YQ==",
        "/a/?b=https://c/",
        "/a?sig=b+c%2B/d&sp=%2frun",
        "/a?b=1&c&b=2&d="
      })
  void theUrlTheAuthorizationAndTheBodyArriveAsTheyWereWritten(String target) throws IOException {
    assertThat(post(target, exchange -> Vendor.send(exchange, FakeRoutes.OK)))
        .isEqualTo(FakeRoutes.OK);
    assertThat(requests).containsExactly(target + " Bearer SECRET \"é語\"");
  }

  @ParameterizedTest
  @CsvSource({
    "204,'',",
    "400,no_text,",
    "404,'',",
    "410,channel_is_archived,",
    "429,rate_limited,7",
    "503,'',120"
  })
  void theStatusTheTextAndRetryAfterComeBack(int status, String text, String retryAfter)
      throws IOException {
    var reply = new Reply(status, text, retryAfter);
    assertThat(post("/", exchange -> Vendor.send(exchange, reply))).isEqualTo(reply);
  }

  @ParameterizedTest
  @CsvSource({
    "401,",
    "401,Basic realm=\"a\"",
    "401,Bearer",
    "401,Digest realm=\"a\"",
    "407,Basic realm=\"a\""
  })
  void anAuthenticationChallengeIsReportedAndNotAnswered(int status, String challenge)
      throws IOException {
    var reply = new Reply(status, "invalid_token", null);
    assertThat(
            post(
                    "/",
                    exchange -> {
                      if (challenge != null) {
                        exchange
                            .getResponseHeaders()
                            .add(
                                status == 401 ? "WWW-Authenticate" : "Proxy-Authenticate",
                                challenge);
                      }
                      Vendor.send(exchange, reply);
                    })
                .status())
        .isEqualTo(status);
    assertThat(requests).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 303, 307, 308})
  void aRedirectIsNotFollowed(int status) throws IOException {
    Reply reply =
        post(
            "/",
            exchange -> {
              exchange.getResponseHeaders().add("Location", "/elsewhere");
              Vendor.send(exchange, new Reply(status, "", null));
            });
    assertThat(reply.status()).isEqualTo(status);
    assertThat(requests).hasSize(1);
  }

  /** Otherwise every poll would resend a message that the service has already accepted. */
  @ParameterizedTest
  @CsvSource({"200,true", "429,true", "200,false"})
  void aReplyWhoseBodyStallsOrBreaksOffStillCounts(int status, boolean stalls) throws IOException {
    if (stalls) {
      http = new RouteHttp(UrlConnectionHttpClient.create(), Duration.ofSeconds(6));
    }
    Reply reply =
        post(
            "/",
            exchange -> {
              exchange.getResponseHeaders().add("Retry-After", "60");
              exchange.sendResponseHeaders(status, 0);
              exchange.getResponseBody().write('o');
              exchange.getResponseBody().flush();
              if (!stalls) {
                throw new IOException("so that the server hangs up");
              }
            });
    assertThat(reply).isEqualTo(new Reply(status, "", "60"));
  }

  @Test
  void aTimeoutAndAClosedConnectionHaveStatusZero() throws IOException {
    assertThat(post("/SECRET", HttpExchange::close))
        .isEqualTo(new Reply(0, "the connection failed (SocketException)", null));
    useShortTimeout();
    assertThat(post("/SECRET", exchange -> {}))
        .isEqualTo(new Reply(0, "it did not answer in time", null));
  }

  @Test
  void aCertificateThatIsNotTrustedOrIsForAnotherNameGetsNothing(
      @TempDir Path own, @TempDir Path other) throws Exception {
    Certificate misnamed = Certificate.of("dns:other.test", other);
    for (var pair :
        Map.of(Certificate.of("ip:127.0.0.1", own), http, misnamed, misnamed.trusting())
            .entrySet()) {
      try (var server =
          new Loopback(exchange -> requests.add("a request"), pair.getKey().server())) {
        assertThat(pair.getValue().post(server.url(), "Bearer SECRET", "{}"))
            .isEqualTo(
                new Reply(
                    0,
                    "TLS failed, as when its certificate is not trusted or is for another name",
                    null));
      }
    }
    assertThat(requests).isEmpty();
  }
}
