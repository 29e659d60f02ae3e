package io.hpmon.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A real Alertmanager on loopback, with the manual's inhibit rule. It passes every change on to one
 * webhook.
 */
final class Alertmanager implements AutoCloseable {
  private static final String CONFIG =
      """
      route: {receiver: hook, group_by: [alertname, name, severity, key], group_wait: 0s, group_interval: 1s}
      receivers: [{name: hook, webhook_configs: [{url: "%s"}]}]
      """;

  private final Path folder;
  private String address = "127.0.0.1:0";
  private Process process;

  Alertmanager(Path folder, String webhook) throws IOException, InterruptedException {
    this.folder = folder;
    String manual = Files.readString(Template.ROOT.resolve("docs/routes.md"));
    int rules = manual.indexOf("inhibit_rules:");
    Files.writeString(
        folder.resolve("config.yml"),
        CONFIG.formatted(webhook) + manual.substring(rules, manual.indexOf("```", rules)));
    start();
  }

  String url() {
    return "http://" + address;
  }

  /** The alerts that Alertmanager considers to be firing. */
  List<Document> alerts() throws IOException {
    try (InputStream reply = URI.create(url() + "/api/v2/alerts").toURL().openStream()) {
      return Json.parse("{\"all\":" + new String(reply.readAllBytes(), UTF_8) + "}")
          .children("all");
    }
  }

  /** Starts Alertmanager. A restart uses the same port as before. */
  void start() throws IOException, InterruptedException {
    Path log = folder.resolve("log");
    process =
        new ProcessBuilder(
                System.getenv().getOrDefault("ALERTMANAGER", "prometheus-alertmanager"),
                "--config.file=" + folder.resolve("config.yml"),
                "--storage.path=" + folder,
                "--web.listen-address=" + address,
                "--cluster.listen-address=")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    for (int waited = 0; waited < 600 && !process.waitFor(100, TimeUnit.MILLISECONDS); waited++) {
      Matcher listening =
          Pattern.compile("Listening on.* address=(127\\.0\\.0\\.1:\\d+)\\s")
              .matcher(Files.readString(log));
      if (listening.find()) {
        address = listening.group(1);
        return;
      }
    }
    close();
    throw new IllegalStateException("Alertmanager did not start: " + Files.readString(log));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
