package io.hpmon.cli.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.Supplier;

/**
 * Serves an account over HTTP as SageMaker, EC2, CloudWatch and Service Quotas would, and answers
 * STS's GetCallerIdentity for it.
 */
public final class SandboxServer implements AutoCloseable {
  private static final int MAX_REQUEST = 64 * 1024;

  private final HttpServer server;

  private SandboxServer(HttpServer server) {
    this.server = server;
  }

  public static SandboxServer start(InetSocketAddress address, Supplier<Account> account)
      throws IOException {
    HttpServer server = HttpServer.create(address, 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            handle(exchange, account.get());
          }
        });
    server.start();
    return new SandboxServer(server);
  }

  public String url() {
    String host = server.getAddress().getAddress().getHostAddress();
    return "http://"
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static void handle(HttpExchange exchange, Account account) throws IOException {
    String request = new String(exchange.getRequestBody().readNBytes(MAX_REQUEST), UTF_8);
    boolean identity = request.contains("Action=GetCallerIdentity");
    String target = requireNonNullElse(exchange.getRequestHeaders().getFirst("X-Amz-Target"), "");
    Account.Reply reply = identity ? identity() : account.answer(target, request);
    byte[] body = reply.body().getBytes(UTF_8);
    String contentType =
        Ec2Protocol.isRequest(request) || identity ? "text/xml" : "application/x-amz-json-1.1";
    exchange.getResponseHeaders().set("Content-Type", contentType);
    exchange.sendResponseHeaders(reply.status(), body.length);
    exchange.getResponseBody().write(body);
  }

  private static Account.Reply identity() {
    String account = DemoAccount.SCOPE.account();
    return new Account.Reply(
        200,
        "<GetCallerIdentityResponse><GetCallerIdentityResult><Account>"
            + account
            + "</Account><Arn>arn:aws:iam::"
            + account
            + ":user/sandbox</Arn></GetCallerIdentityResult></GetCallerIdentityResponse>");
  }
}
