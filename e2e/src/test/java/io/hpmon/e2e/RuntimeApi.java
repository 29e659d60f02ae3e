package io.hpmon.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;

/** Lambda's Runtime API for one process. */
final class RuntimeApi implements AutoCloseable {
  final BlockingQueue<String> events = new LinkedBlockingQueue<>();
  final BlockingQueue<LambdaProcess.Reply> replies = new LinkedBlockingQueue<>();

  /** Counted down when the process first calls. */
  final CountDownLatch firstRequest = new CountDownLatch(1);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final Duration timeout;

  RuntimeApi(Duration timeout) throws IOException {
    this.timeout = timeout;
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange exchange) throws IOException {
    firstRequest.countDown();
    try (exchange) {
      // The runtime client crashes on a reply that has no Content-Type.
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      if (exchange.getRequestMethod().equals("GET")) {
        byte[] event = events.take().getBytes(UTF_8);
        exchange
            .getResponseHeaders()
            .set("Lambda-Runtime-Aws-Request-Id", UUID.randomUUID().toString());
        exchange
            .getResponseHeaders()
            .set(
                "Lambda-Runtime-Deadline-Ms",
                String.valueOf(Instant.now().plus(timeout).toEpochMilli()));
        exchange.sendResponseHeaders(200, event.length);
        exchange.getResponseBody().write(event);
      } else {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        exchange.sendResponseHeaders(202, -1);
        replies.add(
            new LambdaProcess.Reply(
                exchange.getRequestURI().getPath().endsWith("/response"), body));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
