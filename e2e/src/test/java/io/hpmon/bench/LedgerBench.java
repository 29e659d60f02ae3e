package io.hpmon.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.aws.DynamoStore;
import io.hpmon.cost.Ledger;
import io.hpmon.delivery.Routing;
import io.hpmon.e2e.Template;
import io.hpmon.model.Change;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.poll.Commit;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.testing.Loopback;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * Measures how long {@code hpmon cost} takes to read a year of 250 plans whose use changes every
 * day.
 */
final class LedgerBench {
  private LedgerBench() {}

  static void run() throws Exception {
    try (var cloud = new StubCloud()) {
      cloud.trustHere();
      var client =
          Loopback.clients()
              .retried(DynamoDbClient.builder(), Duration.ofSeconds(20))
              .endpointOverride(URI.create(cloud.url()))
              .build();
      MonitorStore store = new DynamoStore(() -> client, "table", Duration.ofDays(400));
      Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
      Instant start = now.minus(Duration.ofDays(365));
      cloud.latency = Duration.ZERO;
      IntStream.range(0, 250)
          .forEach(
              plan ->
                  store.commit(
                      new Commit(
                          0,
                          ScopeHead.unpolled(Template.HOME).revised(now),
                          year("plan-" + plan, start, now),
                          new Routing(false, false))));
      cloud.latency = StubCloud.LATENCY;
      cloud.pause();
      long began = System.nanoTime();
      List<Ledger.Line> lines = store.ledger(List.of(), now, pages -> {}).lines(start, now);
      assertThat(lines).hasSize(250).allMatch(line -> line.charge().unknown() == 0);
      System.out.printf(
          Locale.ROOT,
          "A year of 250 plans: %.1f seconds, %d queries, %d read units%n",
          (System.nanoTime() - began) / 1e9,
          cloud.calls.get("dynamodb"),
          cloud.table.readUnits);
    }
  }

  private static List<Change> year(String name, Instant start, Instant end) {
    var terms =
        new BillingTerms(
            "arn:" + name,
            name,
            "USD",
            List.of(new BillingTerms.Span(start, end, 16)),
            List.of(
                new BillingTerms.Rate(
                    start, end, BigDecimal.valueOf(5_000_000), 16 * 365 * 86_400L, false)));
    var pages = new TreeMap<Instant, LedgerPage>();
    UsageMeter meter = UsageMeter.start(start, 16);
    for (int day = 1; day <= 365; day++) {
      Instant now = start.plus(Duration.ofDays(day));
      meter = meter.countedUntil(terms, now, now).withCount(day % 17);
      LedgerPage page = meter.page(Template.HOME, terms);
      pages.put(page.from(), page);
      meter = meter.afterPageStored();
    }
    return pages.values().stream()
        .map(page -> new Change("none", 0, null, null, List.of(), List.of(), page))
        .toList();
  }
}
