package io.hpmon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.hpmon.aws.Certificate;
import io.hpmon.cli.source.Account;
import io.hpmon.e2e.Template;
import io.hpmon.model.Fields;
import io.hpmon.model.Scope;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.support.Time;
import io.hpmon.testing.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Stubs of the AWS services and of the routes. Each has its own loopback port with TLS, and every
 * call takes a fixed time.
 */
final class StubCloud implements AutoCloseable {
  static final Duration LATENCY = Duration.ofMillis(30);
  static final Map<String, String> ROUTED =
      Map.of(
          "RoutesSecretArn", "arn:aws:secretsmanager:us-west-2:111122223333:secret:routes-abcdef");
  private static final Pattern CREDENTIAL =
      Pattern.compile("Credential=([^/]+)/\\d+/([^/]+)/([^/]+)/");

  private record Arrival(long nanos, String body) {}

  final StubTable table = new StubTable();
  final Map<String, Integer> calls = new ConcurrentHashMap<>();
  final Set<String> connections = ConcurrentHashMap.newKeySet();
  final Queue<String> queued = new ConcurrentLinkedQueue<>();
  volatile Function<Scope, Account> accounts;
  volatile List<String> organization = List.of();
  volatile Duration latency = LATENCY;

  /** The name of a topic that denies every call, or null. */
  volatile String refused;

  private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
  private final Certificate certificate =
      Certificate.of("ip:127.0.0.1", Files.createTempDirectory(Path.of("target"), "tls"));
  private final Map<String, Loopback> servers = new HashMap<>();
  private volatile long lastCall;

  StubCloud() throws Exception {
    for (String service :
        List.of(
            "",
            "_CLOUDWATCH",
            "_DYNAMODB",
            "_EC2",
            "_SNS",
            "_SQS",
            "_STS",
            "_ORGANIZATIONS",
            "_SECRETS_MANAGER",
            "_ROUTES")) {
      servers.put("AWS_ENDPOINT_URL" + service, new Loopback(this::serve, certificate.server()));
    }
  }

  String url() {
    return servers.get("AWS_ENDPOINT_URL_ROUTES").url().toString();
  }

  Template template(Map<String, String> parameters) {
    Template template = Template.with(parameters);
    template
        .ofType("AWS::SNS::Topic")
        .forEach(id -> template.refs.put(id, "arn:aws:sns:us-west-2:111122223333:" + id));
    template.refs.put("ScopeQueue", url() + "/queue");
    return template;
  }

  Map<String, String> environment() {
    var environment =
        new HashMap<>(
            Map.of(
                "JDK_JAVA_OPTIONS",
                "-Djavax.net.ssl.trustStore="
                    + certificate.file()
                    + " -Djavax.net.ssl.trustStorePassword="
                    + Certificate.PASSWORD));
    servers.forEach((variable, server) -> environment.put(variable, server.url().toString()));
    return environment;
  }

  void trustHere() {
    System.setProperty("javax.net.ssl.trustStore", certificate.file().toString());
    System.setProperty("javax.net.ssl.trustStorePassword", Certificate.PASSWORD);
  }

  /**
   * Waits until clients have dropped their connections, as they do between real polls, and then
   * resets the counters.
   */
  void pause() {
    Time.SYSTEM.sleep(Duration.ofMillis(2200).minusNanos(System.nanoTime() - lastCall));
    calls.clear();
    connections.clear();
    arrivals.clear();
    table.readUnits = 0;
    table.writeUnits = 0;
  }

  List<String> takeQueued() {
    List<String> messages = List.copyOf(queued);
    queued.clear();
    return messages;
  }

  /**
   * The {@link System#nanoTime} at which the first request that contains both the text and the
   * pattern arrived.
   */
  long arrival(String text, String pattern) {
    return arrivals.stream()
        .filter(
            arrival ->
                arrival.body().contains(text)
                    && Pattern.compile(pattern).matcher(arrival.body()).find())
        .findFirst()
        .orElseThrow()
        .nanos();
  }

  @Override
  public void close() {
    servers.values().forEach(Loopback::close);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      connections.add(exchange.getLocalAddress() + " " + exchange.getRemoteAddress());
      Time.SYSTEM.sleep(latency);
      Account.Reply reply =
          answer(exchange, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      byte[] body = reply.body().getBytes(UTF_8);
      exchange.getResponseHeaders().set("Connection", "keep-alive");
      exchange.getResponseHeaders().set("Keep-Alive", "timeout=2");
      exchange.sendResponseHeaders(reply.status(), body.length);
      exchange.getResponseBody().write(body);
      lastCall = System.nanoTime();
    }
  }

  private Account.Reply accounts(Document request) {
    int from = request.text("NextToken") == null ? 0 : Integer.parseInt(request.text("NextToken"));
    return new Account.Reply(
        200,
        Json.write(
            new Fields()
                .put(
                    "Accounts",
                    organization.stream()
                        .skip(from)
                        .limit(20)
                        .map(id -> Map.of("Id", id, "Name", "team-" + id, "State", "ACTIVE"))
                        .toList())
                .put(
                    "NextToken", from + 20 < organization.size() ? String.valueOf(from + 20) : null)
                .toMap()));
  }

  private Account.Reply routes() {
    return new Account.Reply(
        200,
        Json.write(
            Map.of(
                "SecretString",
                Json.write(
                    Map.of(
                        "routes",
                        List.of(
                            Map.of(
                                "name",
                                "pager",
                                "to",
                                "pagerduty",
                                "routingKey",
                                "key",
                                "url",
                                url() + "/route"),
                            Map.of("name", "chat", "to", "slack", "url", url() + "/route"),
                            Map.of(
                                "name",
                                "prometheus",
                                "to",
                                "alertmanager",
                                "url",
                                url() + "/route")))))));
  }

  private Account.Reply answer(HttpExchange exchange, String body) {
    if (refused != null && body.startsWith("Action=Publish") && body.contains(refused)) {
      return new Account.Reply(
          403, "<ErrorResponse><Error><Code>AuthorizationError</Code></Error></ErrorResponse>");
    } else if (exchange.getRequestURI().getPath().startsWith("/route")) {
      arrivals.add(new Arrival(System.nanoTime(), body));
      return new Account.Reply(200, "ok");
    } else if (body.startsWith("Action=Publish&")) {
      arrivals.add(new Arrival(System.nanoTime(), body));
    }
    var signed =
        CREDENTIAL
            .matcher(exchange.getRequestHeaders().getFirst("Authorization"))
            .results()
            .findFirst()
            .orElseThrow();
    String target = exchange.getRequestHeaders().getFirst("X-Amz-Target");
    calls.merge(signed.group(3), 1, Integer::sum);
    return switch (signed.group(3)) {
      // The STS stub gives an assumed role its account id as the access key.
      case "sagemaker", "ec2", "monitoring" ->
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
      case "organizations" -> accounts(Json.parse(body));
      case "secretsmanager" -> routes();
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
