package io.hpmon.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.delivery.route.config.Endpoint;
import io.hpmon.delivery.route.config.Routes;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Loopback;
import io.hpmon.testing.Vendor;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
      return http.post(
          new Endpoint(
              URI.create(server.url() + target),
              Map.of("Authorization", "Bearer SECRET"),
              List.of()),
          "\"é語\"");
    }
  }

  private void useShortTimeout() {
    http = new RouteHttp(Duration.ofSeconds(2));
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
                        .add(status == 401 ? "WWW-Authenticate" : "Proxy-Authenticate", challenge);
                  }
                  Vendor.send(exchange, reply);
                }))
        .isEqualTo(reply);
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
      http = new RouteHttp(Duration.ofSeconds(6));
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

  private static Endpoint endpoint(Loopback server, String... fields) {
    String secret =
        new FakeRoutes(
                new FakeTime(), FakeRoutes.routeAt(server.url() + "/", "a", "webhook", fields))
            .secret;
    return Routes.parse(secret.getBytes(UTF_8)).valid().get(0).endpoint();
  }

  @Test
  void aCertificateIsTrustedOnlyByItsOwnRouteAndForItsOwnName(
      @TempDir Path own, @TempDir Path other) throws Exception {
    Certificate right = Certificate.of("ip:127.0.0.1", own);
    Certificate misnamed = Certificate.of("dns:other.test", other);
    var refused =
        new Reply(
            0, "TLS failed, as when its certificate is not trusted or is for another name", null);
    HttpHandler accept =
        exchange -> {
          requests.add("a request");
          Vendor.send(exchange, FakeRoutes.OK);
        };
    try (var server = new Loopback(accept, right.server());
        var wrongName = new Loopback(accept, misnamed.server())) {
      assertThat(http.post(endpoint(server, right.field()), "{}")).isEqualTo(FakeRoutes.OK);
      // The connection of the first call is still open, and must not be used by another route.
      assertThat(http.post(endpoint(server), "{}")).isEqualTo(refused);
      assertThat(http.post(endpoint(server, misnamed.field()), "{}")).isEqualTo(refused);
      assertThat(http.post(endpoint(wrongName, misnamed.field()), "{}")).isEqualTo(refused);
      String both = "'caCertificate':" + Json.write(misnamed.pem() + right.pem());
      assertThat(http.post(endpoint(server, both), "{}")).isEqualTo(FakeRoutes.OK);
    }
    assertThat(requests).hasSize(2);
  }

  @Test
  void theHeadersOfARouteArrive() throws IOException {
    try (var server =
        new Loopback(
            exchange -> {
              Stream.of("X-Scope-OrgID", "User-Agent", "Authorization", "Content-Length")
                  .forEach(name -> requests.addAll(exchange.getRequestHeaders().get(name)));
              Vendor.send(exchange, FakeRoutes.OK);
            })) {
      http.post(
          endpoint(
              server,
              "'headers':{'X-Scope-OrgID':'ml','user-agent':'ours'},'authorization':'Bearer a'"),
          "{}");
    }
    assertThat(requests).containsExactly("ml", "ours", "Bearer a", "2");
  }
}
