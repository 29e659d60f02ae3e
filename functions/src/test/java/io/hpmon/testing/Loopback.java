package io.hpmon.testing;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hpmon.aws.Clients;
import io.hpmon.support.Tasks;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import javax.net.ssl.SSLContext;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** An HTTP or HTTPS server on 127.0.0.1, and SDK clients with dummy credentials to call it. */
public final class Loopback implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads = Tasks.daemons();

  public Loopback(HttpHandler handler) throws IOException {
    this(handler, HttpServer.create());
  }

  public Loopback(HttpHandler handler, SSLContext tls) throws IOException {
    this(handler, secured(tls));
  }

  private Loopback(HttpHandler handler, HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", handler);
    server.setExecutor(threads);
    server.start();
  }

  public static Clients clients() {
    return new Clients(
        "us-west-2",
        StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test")),
        Clients.http(),
        config -> {});
  }

  public URI url() {
    return URI.create(
        (server instanceof HttpsServer ? "https" : "http")
            + "://127.0.0.1:"
            + server.getAddress().getPort());
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }

  private static HttpServer secured(SSLContext tls) throws IOException {
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    return server;
  }
}
