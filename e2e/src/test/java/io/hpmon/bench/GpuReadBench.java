package io.hpmon.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Account;
import io.hpmon.e2e.LambdaProcess;
import io.hpmon.e2e.Template;
import io.hpmon.model.Scope;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Measures what the hourly reads of GPU utilisation add to a poll of an x1 scope. One worker stores
 * pairs of scopes, of which one lacks the last hour. Another worker then polls both, as if 16
 * minutes had passed, and so reads that hour for only one of them.
 */
final class GpuReadBench {
  static final int MINUTES = 60;
  private static final int WARM_UP = 8;
  private static final int SAMPLES = 5;

  private GpuReadBench() {}

  /** What one poll with the reads uses beyond one without. */
  static Measurement extra(Map<String, String> parameters) throws Exception {
    try (var cloud = new StubCloud()) {
      var accounts = new ConcurrentHashMap<Scope, Account>();
      cloud.accounts =
          scope ->
              accounts.computeIfAbsent(
                  scope, unused -> ScopeBench.account(scope, 1, false).account);
      var all = new HashMap<>(parameters);
      all.put("Accounts", "organization");
      try (var first =
              new LambdaProcess(cloud.template(all), "WorkerFunction", cloud.environment())
                  .started();
          var worker =
              new LambdaProcess(cloud.template(all), "WorkerFunction", cloud.environment())
                  .started()) {
        Measurement extra = Measurement.ZERO;
        for (int run = 0; run < WARM_UP + SAMPLES; run++) {
          var complete = new Scope(String.valueOf(500_000_000_000L + run), Template.HOME.region());
          var lacking = new Scope(String.valueOf(600_000_000_000L + run), Template.HOME.region());
          Instant lastHour = Instant.now().truncatedTo(ChronoUnit.HOURS).minusSeconds(3600);
          cloud
              .accounts
              .apply(lacking)
              .serveGpus((cluster, hour) -> hour.isBefore(lastHour) ? 80.0 : null);
          OrganizationBench.work(first, complete.id());
          OrganizationBench.work(first, lacking.id());
          cloud.accounts.apply(lacking).serveGpus((cluster, hour) -> 80.0);
          cloud.table.rewrite("scopes", "polledAt", scope -> Instant.now().minusSeconds(16 * 60));
          Measurement without =
              Measurement.measure(
                  cloud, worker, () -> OrganizationBench.work(worker, complete.id()));
          Measurement with =
              Measurement.measure(
                  cloud, worker, () -> OrganizationBench.work(worker, lacking.id()));
          assertThat(with.amount("monitoring") - without.amount("monitoring"))
              .as("only the second poll reads; run it again if the hour has just changed")
              .isEqualTo(3);
          extra = run < WARM_UP ? extra : extra.plus(with.minus(without));
        }
        return extra.dividedBy(SAMPLES).print("What the GPU reads add to an x1 poll", worker);
      }
    }
  }
}
