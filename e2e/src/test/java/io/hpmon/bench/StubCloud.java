package io.hpmon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.hpmon.cli.source.Account;
import io.hpmon.e2e.Template;
import io.hpmon.model.Scope;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.support.Time;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** SageMaker, DynamoDB, SNS, SQS and STS on one loopback port, each call taking a set time. */
final class StubCloud implements AutoCloseable {
  private static final Pattern CREDENTIAL =
      Pattern.compile("Credential=([^/]+)/\\d+/([^/]+)/([^/]+)/");

  final StubTable table = new StubTable();
  final Map<String, Integer> calls = new ConcurrentHashMap<>();
  final List<String> queued = new CopyOnWriteArrayList<>();
  volatile Function<Scope, Account> accounts;
  volatile Duration latency = Duration.ZERO;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);

  StubCloud() throws IOException {
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Time.SYSTEM.sleep(latency);
            Account.Reply reply =
                answer(exchange, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private Account.Reply answer(HttpExchange exchange, String body) {
    var signed =
        CREDENTIAL
            .matcher(exchange.getRequestHeaders().getFirst("Authorization"))
            .results()
            .findFirst()
            .orElseThrow();
    String target = exchange.getRequestHeaders().getFirst("X-Amz-Target");
    calls.merge(signed.group(3), 1, Integer::sum);
    return switch (signed.group(3)) {
      // An assumed role's access key is its account id.
      case "sagemaker" ->
          accounts
              .apply(
                  new Scope(
                      signed.group(1).equals("test") ? Template.HOME.account() : signed.group(1),
                      signed.group(2)))
              .answer(target, body);
      case "dynamodb" ->
          new Account.Reply(
              200,
              Json.write(
                  table.answer(target.substring(target.indexOf('.') + 1), Json.parse(body))));
      case "sqs" ->
          new Account.Reply(
              200,
              Json.write(
                  Map.of(
                      "Failed",
                      List.of(),
                      "Successful",
                      Json.parse(body).children("Entries").stream().map(this::queue).toList())));
      case "sts" ->
          xml(
              "AssumeRole",
              "<Credentials><AccessKeyId>"
                  + all("%3A(\\d{12})%3A", body).get(0)
                  + "</AccessKeyId><SecretAccessKey>x</SecretAccessKey><SessionToken>x</SessionToken><Expiration>"
                  + Instant.now().plusSeconds(3600)
                  + "</Expiration></Credentials>");
      default ->
          body.startsWith("Action=PublishBatch")
              ? xml(
                  "PublishBatch",
                  all("\\.Id=(\\d+)", body).stream()
                      .map(id -> "<member><Id>" + id + "</Id></member>")
                      .collect(Collectors.joining("", "<Successful>", "</Successful>")))
              : xml("Publish", "");
    };
  }

  private Map<String, Object> queue(Document entry) {
    queued.add(entry.text("MessageBody"));
    try {
      return Map.of(
          "Id",
          entry.text("Id"),
          "MD5OfMessageBody",
          HexFormat.of()
              .formatHex(
                  MessageDigest.getInstance("MD5")
                      .digest(entry.text("MessageBody").getBytes(UTF_8))));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<String> all(String pattern, String body) {
    return Pattern.compile(pattern).matcher(body).results().map(match -> match.group(1)).toList();
  }

  private static Account.Reply xml(String operation, String result) {
    return new Account.Reply(
        200,
        "<"
            + operation
            + "Response><"
            + operation
            + "Result>"
            + result
            + "</"
            + operation
            + "Result></"
            + operation
            + "Response>");
  }
}
