package io.hpmon.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A fake third-party service, such as PagerDuty or Slack, that accepts POSTs of JSON. Serve it with
 * a {@link Loopback}.
 */
public abstract class Vendor implements HttpHandler {
  /** The replies that this service has given with a status other than 2xx. */
  public final List<Reply> refusals = new CopyOnWriteArrayList<>();

  /** While this is not null, the service gives this reply to every request. */
  public volatile Reply outage;

  abstract Reply answer(String path, Document json, int bytes);

  @Override
  public synchronized void handle(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readAllBytes();
    boolean json =
        exchange.getRequestMethod().equals("POST")
            && "application/json".equals(exchange.getRequestHeaders().getFirst("Content-Type"));
    Reply reply =
        outage != null
            ? outage
            : json
                ? answer(
                    exchange.getRequestURI().getPath(),
                    Json.parse(new String(body, UTF_8)),
                    body.length)
                : new Reply(400, "invalid_payload", null);
    if (reply.status() / 100 != 2) {
      refusals.add(reply);
    }
    send(exchange, reply);
  }

  public static void send(HttpExchange exchange, Reply reply) throws IOException {
    byte[] text = reply.text().getBytes(UTF_8);
    if (reply.retryAfter() != null) {
      exchange.getResponseHeaders().add("Retry-After", reply.retryAfter());
    }
    exchange.sendResponseHeaders(reply.status(), text.length == 0 ? -1 : text.length);
    exchange.getResponseBody().write(text);
    exchange.close();
  }

  static boolean within(String text, int most) {
    return text != null && text.length() <= most;
  }
}
