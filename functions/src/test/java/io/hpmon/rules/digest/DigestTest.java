package io.hpmon.rules.digest;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cost.Charge;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.cost.PlanCosts;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.digest.DigestRow;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.poll.Notices;
import io.hpmon.rules.Digest;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakeSns;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigestTest extends Harness {
  private Alert digest(ScopeState... states) {
    return Digest.of(
        HOME,
        List.of(states),
        List.of(),
        PeriodCosts.NONE,
        FakeTime.START,
        time.now(),
        ZoneOffset.UTC);
  }

  @Test
  void theDigestOfAQuietAccountSaysThatNothingIsOpen() {
    account.plan("long", "-1d", "60d");
    poll();
    Alert digest = digest(store.load(HOME));
    assertThat(digest.severity()).isEqualTo(Severity.INFO);
    assertThat(digest.finding().summary())
        .isEqualTo(
            """
            Needs a decision
              Nothing.

            Open
              Nothing is open.

            Next 14 days
              No reservation starts or ends.

            Idle capacity
              No running reservation has idle instances.\
            """);
  }

  @Test
  void theDigestCoversAllScopesAndCountsASharedPlanOnce() {
    silence(null, "research", null, "1d");
    account.policy("research").set("CreateFailed", "no");
    account.plan("llm", "-9d", "3d", "3d", "6d").inUse = 12;
    account.plan("next", "13d", "40d");
    account.plan("far", "15d", "40d");
    account.plan("old", "-9d", "-1d");
    var free = account.plan("free", "-9d", "40d");
    free.fee = null;
    free.inUse = 15;
    poll();
    var other = new FakeAccount(new Scope("999988887777", "us-west-2"));
    other.resources.add(account.resources.get(3));
    other.plan("theirs", "-1d", "99d").inUse = 0;
    monitor(store, scope -> other).work(other.scope, "run", deadline());
    var never = store.load(new Scope("444455556666", "us-east-1"));
    Alert digest = digest(never, store.load(other.scope), store.load(HOME));
    assertThat(digest.severity()).isEqualTo(Severity.CRITICAL);
    assertThat(digest.finding().title())
        .isEqualTo("HyperPod: 1 decision to make, 1 other open condition");
    assertThat(digest.finding().summary()).contains("Renewals within 57 days");
    assertThat(
            digest
                .finding()
                .summary()
                .replace(" (111122223333/us-west-2)", " (home)")
                .replaceFirst("(?s)\n\nRenewals.*", ""))
        .isEqualTo(
            """
            Not polled recently, so this information may be out of date: 444455556666/us-east-1.

            Needs a decision
              128 H100 GPUs of plan llm (home) are reclaimed in 5d 23h, at Sun 7 Mar 08:00 UTC. Extend it, move the work, or let it expire.

            Open
              CRITICAL Cluster policy research failed to create (home), since Mon 1 Mar 09:01 UTC (silenced)

            Next 14 days
              Sun 14 Mar 09:00 UTC: 128 H100 GPUs of plan next (home) start

            Idle capacity
              Total: 333.33 USD an hour
              Plan theirs (999988887777/us-west-2): 16 of 16 instances idle, 125.00 USD an hour
              Plan free (home): 1 of 16 instances idle
              Plan llm (home): 4 of 16 instances idle, 208.33 USD an hour\
            """);
  }

  @Test
  void aHugeDigestIsStillOneMessageAndGoesOncePerScheduledTimeToPeopleOnly() {
    for (int index = 0; index < 1000; index++) {
      account.quota("team-" + index).set("CreateFailed", "no");
    }
    account.plan("llm", "-9d", "12d").inUse = 15;
    chat = true;
    poll();
    sns.accepted.clear();
    var notices = new Notices(store, new Routing(true, false), Notices.NO_LOOKUPS, time);
    assertThat(notices.post(digest(store.load(HOME)))).isTrue();
    poll();
    assertThat(notices.post(digest(store.load(HOME)))).isFalse();
    poll();
    assertThat(sns.accepted)
        .extracting(FakeSns.Sent::topic)
        .containsExactlyInAnyOrder(Topic.MAIL, Topic.CHAT);
    Message mail = sns.on(Topic.MAIL).get(0);
    long shown = mail.body().lines().filter(line -> line.startsWith("  CRITICAL")).count();
    assertThat(mail.subject()).startsWith("[DIGEST] ");
    assertThat(mail.body())
        .contains("And " + (1000 - shown) + " more: see hpmon status.", "plan llm are reclaimed")
        .doesNotContain("Total");
    assertThat(shown).isBetween(150L, 250L);
  }

  @Test
  void anIdlePlanNeedsADecisionUnlessItIsSilenced() {
    account.plan("idle", "-9d", "90d").inUse = 0;
    account.plan("known", "-9d", "90d").inUse = 0;
    silence(null, "known", null, "1d");
    poll();
    pollAfter("2h");

    var sections = new DigestSections(List.of(store.load(HOME)), time.now(), ZoneOffset.UTC);
    assertThat(sections.decisions())
        .extracting(DigestRow::text)
        .singleElement()
        .asString()
        .contains("Plan idle", "accept the cost");
    assertThat(sections.open())
        .extracting(DigestRow::text)
        .singleElement()
        .asString()
        .contains("Plan known", "(silenced)");
  }

  @Test
  void eachScopeIsShownWithItsOwnAccountsName() {
    account.policy("research").set("CreateFailed", "no");
    poll();
    ScopeState home = store.load(HOME);
    var other =
        new ScopeState(
            ScopeHead.unpolled(new Scope("444455556666", "us-east-1")).withAccountName("sandbox"),
            Map.of());

    assertThat(
            new DigestSections(
                    List.of(
                        other,
                        new ScopeState(
                            home.head().withAccountName("research-prod"), home.resources())),
                    time.now(),
                    ZoneOffset.UTC)
                .open())
        .extracting(DigestRow::text)
        .singleElement()
        .asString()
        .contains("(" + HOME.id() + " research-prod)");
  }

  @ParameterizedTest
  @CsvSource({
    "false,false,no action needed",
    "true,false,1 decision to make",
    "false,true,1 open condition"
  })
  void theTitleLeavesOutCountsOfZero(boolean ending, boolean failed, String title) {
    account.plan("llm", "-9d", ending ? "12d" : "90d");
    account.quota("vision").set(failed ? "CreateFailed" : "Created", null);
    poll();
    assertThat(digest(store.load(HOME)).finding().title()).isEqualTo("HyperPod: " + title);
  }

  @Test
  void idleTotalsAreByCurrencyAndLeaveOutWhatCostsNothing() {
    var plans = Map.of("a", "USD", "b", "USD", "c", "", "free", "EUR");
    plans.forEach(
        (name, currency) -> {
          var plan = account.plan(name, "0", "100h");
          plan.currency = currency.isEmpty() ? null : currency;
          plan.fee = name.equals("free") ? "0" : "1600";
          plan.inUse = 14;
        });
    poll();
    assertThat(new UseSections(sections()).idle())
        .extracting(DigestRow::text)
        .filteredOn(row -> row.startsWith("Total"))
        .containsExactly("Total: 4.00 USD an hour", "Total: 2.00 an hour");
  }

  @Test
  void aMonthsCostNamesUnknownAndEstimatedHoursOnlyIfThereIsAtLeastOne() {
    var terms = new BillingTerms("arn", "llm", null, List.of(), List.of());
    var lines =
        Stream.of(3599, 3600)
            .map(
                seconds ->
                    new Ledger.Line(
                        new PlanCosts(HOME, terms, List.of()),
                        new Charge(
                            7200 + seconds,
                            3600,
                            3600,
                            0,
                            0,
                            seconds,
                            BigDecimal.ZERO,
                            BigDecimal.ZERO,
                            BigDecimal.ZERO)))
            .toList();
    assertThat(
            new CostSections(sections(), new PeriodCosts(time.now(), time.now(), lines)).byPlan())
        .extracting(DigestRow::text)
        .containsExactly(
            "llm: 1 of 2 instance-hours idle",
            "llm: use unknown for 1 of 3 instance-hours; of the rest, 1 idle, 1 estimated");
  }

  @Test
  void aMonthThatWasNotSeenIsNotCalledFreeOfIdleness() {
    account.plan("llm", "-9d", "90d");
    poll();
    List<ScopeState> states = List.of(store.load(HOME));
    var unseen =
        PeriodCosts.of(
            store.ledger(states, time.now(), pages -> {}), FakeTime.at("-2d"), FakeTime.at("-1d"));
    assertThat(new CostSections(sections(), unseen).byPlan())
        .extracting(DigestRow::text)
        .hasSize(2)
        .allMatch(row -> row.endsWith("USD; the use of its 384 instance-hours is unknown"));
  }

  private DigestSections sections() {
    return new DigestSections(List.of(store.load(HOME)), time.now(), ZoneOffset.UTC);
  }

  @Test
  void aMonthsCostIsSplitByClusterOnlyIfAClusterHadHours() {
    var plan = account.plan("llm", "-9d", "90d");
    plan.inUse = 12;
    pollAt("0");
    over(4, "15m");
    assertThat(costByCluster()).isEmpty();

    FakeCluster prod = account.cluster("prod");
    prod.group("gpu", 12, plan);
    account.quota("vision").on(prod);
    account.quota("speech").on(account.cluster("lab"));
    over(5, "15m");
    assertThat(costByCluster())
        .filteredOn(row -> row.text().startsWith("prod: "))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.text()).endsWith("USD for 12 instance-hours");
              assertThat(row.audience().teams()).containsExactly("vision");
            });
  }

  private List<DigestRow> costByCluster() {
    Ledger ledger = store.ledger(List.of(store.load(HOME)), time.now(), pages -> {});
    return new CostSections(sections(), PeriodCosts.of(ledger, FakeTime.START, time.now()))
        .byCluster();
  }

  @Test
  void anEndWhoseExtensionWaitsForPaymentAsksToCheckThePayment() {
    account.plan("llm", "-9d", "3d").extend(7, "1", "Pending");
    poll();
    assertThat(sections().decisions())
        .extracting(DigestRow::text)
        .singleElement()
        .asString()
        .endsWith("check that the payment succeeds.");
  }
}
