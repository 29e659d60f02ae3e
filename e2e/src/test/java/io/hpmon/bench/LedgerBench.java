package io.hpmon.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.aws.DynamoStore;
import io.hpmon.cost.CostSplit;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.delivery.Routing;
import io.hpmon.e2e.Template;
import io.hpmon.model.Change;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.money.Occupancy;
import io.hpmon.model.money.PlanUser;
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
import java.util.function.Supplier;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * Measures how long {@code hpmon cost} takes to read a year of 250 plans whose use changes every
 * day, and how long it takes by team. Each plan has one group, which 14 teams share.
 */
final class LedgerBench {
  private static final int TEAMS = 14;
  private static final int RUNS = 3;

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
      Supplier<PeriodCosts> read =
          () -> PeriodCosts.of(store.ledger(List.of(), now, pages -> {}), start, now);
      Runnable plain =
          () ->
              assertThat(read.get().lines())
                  .hasSize(250)
                  .allMatch(line -> line.charge().unknown() == 0);
      Runnable byTeam =
          () -> assertThat(read.get().by(CostSplit.By.TEAM).rows()).hasSize(TEAMS + 1);
      // The first run of each is left out, so that neither pays for warming up the other.
      double plainSeconds = 0;
      double teamSeconds = 0;
      for (int run = 0; run <= RUNS; run++) {
        double weight = run == 0 ? 0 : 1.0 / RUNS;
        plainSeconds += weight * seconds(cloud, plain);
        teamSeconds += weight * seconds(cloud, byTeam);
      }
      System.out.printf(
          Locale.ROOT,
          "A year of 250 plans: %.1f seconds, and %.1f by team; %d queries, %d read units%n",
          plainSeconds,
          teamSeconds,
          cloud.calls.get("dynamodb"),
          cloud.table.readUnits);
    }
  }

  private static double seconds(StubCloud cloud, Runnable work) {
    cloud.pause();
    long began = System.nanoTime();
    work.run();
    return (System.nanoTime() - began) / 1e9;
  }

  private static Occupancy sharedByTeams(String cluster, int instances) {
    return new Occupancy(
        IntStream.range(0, instances == 0 ? 0 : TEAMS)
            .mapToObj(
                team ->
                    new Occupancy.Part(
                        new PlanUser(cluster, "gpu", "team-" + team), (double) instances / TEAMS))
            .toList(),
        0,
        0);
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
    UsageMeter meter = UsageMeter.start(start, 16).withOccupancy(sharedByTeams(name, 16));
    for (int day = 1; day <= 365; day++) {
      Instant now = start.plus(Duration.ofDays(day));
      meter =
          meter
              .countedUntil(terms, now, now)
              .withCount(day % 17)
              .withOccupancy(sharedByTeams(name, day % 17));
      LedgerPage page = meter.page(Template.HOME, terms);
      pages.put(page.from(), page);
      meter = meter.afterPageStored();
    }
    return pages.values().stream()
        .map(page -> new Change("none", 0, null, null, List.of(), List.of(), page))
        .toList();
  }
}
