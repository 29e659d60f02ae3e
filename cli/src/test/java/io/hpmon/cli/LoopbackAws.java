package io.hpmon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.hpmon.cli.source.Account;
import io.hpmon.cli.source.Account.Reply;
import io.hpmon.cli.source.DemoAccount;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** Serves the demo account, and points the commands in this process at it until it is closed. */
final class LoopbackAws implements AutoCloseable {
  /** Makes the server close the connection with no reply. */
  static final Reply HANG_UP = new Reply(0, "");

  private static final Reply IDENTITY =
      new Reply(
          200,
          "<GetCallerIdentityResponse><GetCallerIdentityResult><Account>"
              + DemoAccount.SCOPE.account()
              + "</Account></GetCallerIdentityResult></GetCallerIdentityResponse>");

  final Account account = new DemoAccount(Instant.now()).at(Instant.now());
  final List<String> operations = new CopyOnWriteArrayList<>();

  private final Map<String, UnaryOperator<Reply>> changes = new ConcurrentHashMap<>();
  private final HttpServer server;
  private final Map<String, String> properties;

  LoopbackAws() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.start();
    properties =
        Map.of(
            "aws.endpointUrl", "http://127.0.0.1:" + server.getAddress().getPort(),
            "aws.accessKeyId", "AKIDLOOPBACK",
            "aws.secretAccessKey", "loopback-secret");
    properties.forEach(System::setProperty);
  }

  void change(String operation, UnaryOperator<Reply> change) {
    changes.put(operation, change);
  }

  /** Puts JSON fields at the start of each reply to the operation. */
  void addFields(String operation, String fields) {
    change(operation, reply -> new Reply(200, "{" + fields + "," + reply.body().substring(1)));
  }

  @Override
  public void close() {
    properties.keySet().forEach(System::clearProperty);
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String target = requireNonNullElse(exchange.getRequestHeaders().getFirst("X-Amz-Target"), "");
      String operation =
          target.isEmpty() ? body.split("[=&]", -1)[1] : target.substring(target.indexOf('.') + 1);
      operations.add(operation);
      Reply usual = operation.equals("GetCallerIdentity") ? IDENTITY : account.answer(target, body);
      Reply reply = changes.getOrDefault(operation, UnaryOperator.identity()).apply(usual);
      if (!reply.equals(HANG_UP)) {
        byte[] bytes = reply.body().getBytes(UTF_8);
        exchange.sendResponseHeaders(reply.status(), bytes.length);
        exchange.getResponseBody().write(bytes);
      }
    }
  }
}
