package io.hpmon.cli.demo;

import io.hpmon.Internal;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.SandboxServer;
import io.hpmon.support.Time;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "sandbox",
    description = "Serve the demo account as an AWS endpoint, until you press Ctrl-C.")
@Internal
public final class SandboxCommand extends Subcommand {
  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "Listen on this address (default: 127.0.0.1). The server checks no credentials.")
  private String host = "127.0.0.1";

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "Listen on this port (default: 4599; 0 chooses a free port).")
  private int port = 4599;

  @Override
  public Integer call() throws InterruptedException {
    var demo = new DemoAccount(Time.SYSTEM.now());
    String url;
    try {
      url =
          SandboxServer.start(new InetSocketAddress(host, port), () -> demo.at(Time.SYSTEM.now()))
              .url();
    } catch (IOException | IllegalArgumentException e) {
      throw new Problem(
          "cannot listen on %s:%s: %s. Choose another --host or --port"
              .formatted(host, port, e.getMessage()));
    }
    printMessage(Map.of("url", url, "scope", DemoAccount.SCOPE.id()), url);
    terminal()
        .note("Serving the demo account " + DemoAccount.SCOPE.id() + ". Press Ctrl-C to stop.");
    new CountDownLatch(1).await();
    return 0;
  }
}
