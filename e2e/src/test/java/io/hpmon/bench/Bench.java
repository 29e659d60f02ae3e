package io.hpmon.bench;

import java.util.List;

/** Prints the tables of docs/performance.md. */
public final class Bench {
  private Bench() {}

  public static void main(String[] args) throws Exception {
    // Otherwise Nagle's algorithm adds 40 ms to each reply.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.out.printf(
        "Java %s, %d cores, %d ms per call%n",
        Runtime.version(),
        Runtime.getRuntime().availableProcessors(),
        StubCloud.LATENCY.toMillis());
    for (String part :
        args.length == 0
            ? List.of("baseline", "release", "scope", "organization", "storm", "ledger")
            : List.of(args)) {
      System.out.println();
      switch (part) {
        case "baseline" -> ScopeBench.baseline();
        case "release" -> ScopeBench.release();
        case "scope" -> ScopeBench.monitor();
        case "organization" -> OrganizationBench.run();
        case "storm" -> StormBench.run();
        case "ledger" -> LedgerBench.run();
        default ->
            throw new IllegalArgumentException(
                part + " is not one of baseline, release, scope, organization, storm and ledger");
      }
    }
  }
}
