package io.hpmon.cost;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Scope;
import io.hpmon.poll.DigestWriter;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs seeded histories through the real poll, and compares the ledger with hours that the test
 * counts minute by minute.
 */
class LedgerTest extends Harness {
  private static final Scope BORROWER = new Scope("222233334444", "us-west-2");

  private Ledger ledger() {
    return store.ledger(
        store.watched(HOME).stream().map(store::load).toList(), time.now(), pages -> {});
  }

  private Charge totalCharge() {
    return ledger().plans().get(0).over(Instant.EPOCH, time.now());
  }

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyHourIsCountedOnceAndEveryCentOfEveryFee(int seed) {
    var random = new Random(seed);
    var plan =
        account.plan(
            "llm",
            (random.nextBoolean() ? "-" : "") + (1 + random.nextInt(3000)) + "m",
            "9d",
            "12d",
            (20 + random.nextInt(60)) + "d");
    plan.blocks.get(1).count = 1 + random.nextInt(30);
    var fees = BigDecimal.valueOf(1 + random.nextInt(99_999_999), 2);
    plan.fee = fees.toPlainString();
    Monitor stale = monitor(store, scope -> account);
    var used = new TreeMap<Instant, Long>();
    long idle = 0;
    long estimated = 0;
    pollAt("0");
    while (time.now().isBefore(plan.blocks.get(1).end)) {
      Instant from = time.now();
      int minutes = 1 + random.nextInt(List.of(50, 70, 3000, 20_000).get(random.nextInt(4)));
      for (int minute = 0; minute < minutes; minute++) {
        Instant at = from.plusSeconds(60L * minute);
        int running =
            plan.blocks.stream()
                .filter(block -> !at.isBefore(block.start) && at.isBefore(block.end))
                .mapToInt(block -> block.count)
                .sum();
        used.merge(at.truncatedTo(ChronoUnit.DAYS), 60L * Math.min(running, plan.inUse), Long::sum);
        idle += 60L * Math.max(0, running - plan.inUse);
        estimated += minutes > 60 ? 60L * running : 0;
      }
      time.set(from.plusSeconds(60L * minutes));
      plan.inUse = random.nextInt(3) == 0 ? plan.inUse : random.nextInt(20);
      if (time.now().isBefore(plan.blocks.get(1).end) && random.nextInt(12) == 0) {
        var fee = BigDecimal.valueOf(random.nextInt(9_999_999), 2);
        plan.extend(1 + random.nextInt(5), fee.toPlainString(), "Scheduled");
        fees = fees.add(fee);
      }
      pollWithFaults(random, stale);
    }
    if (random.nextBoolean()) {
      account.remove(plan);
      poll();
      pollAfter("8d");
    }

    PlanCosts costs = ledger().plans().get(0);
    Charge whole = totalCharge();
    assertThat(whole.cost()).isEqualTo(fees);
    assertThat(List.of(whole.idle(), whole.estimated())).containsExactly(idle, estimated);
    assertThat(whole.unknown())
        .isEqualTo(
            16 * Math.max(0, Duration.between(plan.first().start, FakeTime.START).toSeconds()));
    assertThat(whole.usedHours().add(whole.idleHours()).add(whole.unknownHours()))
        .isEqualTo(whole.reservedHours());
    used.forEach(
        (day, seconds) ->
            assertThat(costs.over(day, day.plus(Duration.ofDays(1))).used())
                .as("%s", day)
                .isEqualTo(seconds));
    Instant split =
        FakeTime.START.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(random.nextInt(40)));
    assertThat(costs.over(Instant.EPOCH, split).plus(costs.over(split, time.now())))
        .isEqualTo(whole);
  }

  /**
   * Polls with random faults: a commit may fail before or after it is stored, and a run with an old
   * copy of the state may follow.
   */
  private void pollWithFaults(Random random, Monitor stale) {
    Instant now = time.now();
    if (random.nextInt(4) == 0) {
      boolean stored = random.nextBoolean();
      monitor(
              Intercepted.of(
                  MonitorStore.class,
                  store,
                  (method, arguments, real) -> {
                    Object result = method.equals("commit") && !stored ? null : real.proceed();
                    if (method.equals("commit")) {
                      throw new IllegalStateException("crash");
                    }
                    return result;
                  }),
              scope -> account)
          .lead(HOME, List.of(), "crashing", deadline());
    }
    pollAt(now);
    if (random.nextInt(3) == 0) {
      stale.lead(HOME, List.of(), "stale", deadline()).requireSuccess();
      time.set(now);
    }
  }

  @Test
  void pollsThatSeeNoChangeWriteNothingButTheirScopesHead() {
    account.plan("llm", "-1d", "2d");
    pollAt("0");
    long revision = store.head(HOME).revision();
    IntStream.range(0, 130).forEach(minute -> poll());
    assertThat(store.head(HOME).revision()).isEqualTo(revision);
    assertThat(totalCharge().used()).isEqualTo(16 * 130 * 60);
  }

  @Test
  void hoursInWhichThePlanCouldNotBeReadAreEstimatedThoughPollsWentOn() {
    account.plan("llm", "0", "9d");
    pollAt("0");
    account.fail("ListTrainingPlans", ReadException.Cause.FAILED);
    IntStream.range(0, 3).forEach(poll -> pollAfter("30m"));
    account.heal();
    pollAfter("30m");
    pollAfter("30m");
    assertThat(
            List.of(
                totalCharge().usedHours().intValue(), totalCharge().estimatedHours().intValue()))
        .containsExactly(40, 32);
  }

  @Test
  void aCountThatAwsLeavesOutIsUnknownAndNotIdle() {
    var plan = account.plan("llm", "0", "9d");
    pollAt("0");
    plan.inUse = null;
    pollAt("1h");
    pollAt("2h");
    assertThat(List.of(totalCharge().used(), totalCharge().idle(), totalCharge().unknown()))
        .containsExactly(16 * 3600L, 0L, 16 * 3600L);
  }

  @Test
  void aPlanThatTwoAccountsSeeCountsOnceWithTheHoursThatEitherSaw() {
    account.plan("llm", "-9d", "9d");
    for (String offset : List.of("0", "1d", "2d")) {
      time.set(FakeTime.at(offset));
      monitor(store, scope -> account).work(BORROWER, "worker", deadline()).requireSuccess();
      if (!offset.equals("0")) {
        poll();
      }
    }
    assertThat(ledger().plans()).extracting(PlanCosts::scope).containsExactly(HOME);
    assertThat(totalCharge().used()).isEqualTo(16 * (2 * 86_400 + 60));
  }

  @ParameterizedTest
  @CsvSource({
    // The plan's fee, the extension's fee, whether the plan was seen before it was extended, and
    // the hourly rates (~ marks an estimate).
    "38400,76800,true,10 20",
    "38400,76800,false,10 20",
    "76800,38400,false,10 10",
    "115200,38400,true,30 10",
    "38400,unknown,true,10 10~",
    "unknown,38400,true,''"
  })
  void eachHourCostsTheFeeThatBoughtIt(
      String fee, String extensionFee, boolean seenBefore, String rates) {
    var plan = account.plan("llm", "0", "10d");
    plan.fee = fee;
    if (seenBefore) {
      poll();
      plan.fee = "999999";
    }
    plan.extend(10, extensionFee, "Scheduled");
    if (fee.equals("unknown")) {
      plan.fee = fee;
    }
    poll();
    assertThat(
            ledger().plans().get(0).terms().rates().stream()
                .map(rate -> rate.priceOf(3600, 0) + (rate.estimated() ? "~" : ""))
                .collect(Collectors.joining(" ")))
        .isEqualTo(rates);
  }

  @Test
  void aFeeThatChangesWithNoExtensionIsACorrection() {
    var plan = account.plan("llm", "0", "10d");
    poll();
    plan.fee = "1000.01";
    pollAt("11d");
    assertThat(totalCharge().cost()).isEqualTo("1000.01");
  }

  @Test
  void plansAreSortedByNameAndOneWithoutAFeeIsInNoTotal() {
    account.plan("z", "0", "9d").arn = "arn:aws:sagemaker:us-west-2:111122223333:training-plan/0";
    account.plan("free", "0", "9d").fee = null;
    pollAt("0");
    pollAt("1h");
    List<Ledger.Line> lines = ledger().lines(Instant.EPOCH, time.now());
    assertThat(lines).extracting(line -> line.costs().terms().name()).containsExactly("free", "z");
    assertThat(Ledger.totals(lines)).containsExactly(Map.entry("USD", lines.get(1).charge()));
  }

  @Test
  void hoursSinceTheLastPollAreUnknownOnceAScopeIsRetired() {
    account.plan("llm", "0", "9d");
    pollAt("0");
    pollAt("1h");
    time.set(FakeTime.at("3h"));
    assertThat(totalCharge().unknown()).isZero();
    store.retire(HOME);
    assertThat(totalCharge().unknown()).isEqualTo(16 * 2 * 3600);
  }

  @Test
  void onlyTheMonthsFirstDigestHasLastMonthsCost() {
    var plan = account.plan("llm", "0", "80d");
    plan.fee = String.valueOf(16 * 80 * 24);
    plan.inUse = 12;
    var digests = new DigestWriter(store, new Routing(false, false), ZoneOffset.UTC, time);
    for (String day : List.of("0", "33d", "34d")) {
      pollAt(day);
      digests.post(HOME, List.of(store.load(HOME)), time.now());
    }
    poll();
    assertThat(sns.on(Topic.MAIL))
        .filteredOn(mail -> mail.body().contains("Last month"))
        .singleElement()
        .extracting(Message::body)
        .asString()
        .contains(
            "Total: 11,760.00 USD, of which 2,940.00 USD idle; 2940 of 11760 instance-hours idle,"
                + " 11760 estimated",
            "Renewals within 57 days",
            "75% used, 11,520.00 USD per 30 days at the current price, no other plan can take the"
                + " work");
  }
}
