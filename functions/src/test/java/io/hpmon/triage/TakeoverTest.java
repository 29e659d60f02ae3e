package io.hpmon.triage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cost.Charge;
import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.fleet.ScopeRetirement;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.table.Item;
import io.hpmon.testing.CountingTable;
import io.hpmon.testing.Fake;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A shared plan is judged by whoever can see it. The member is polled first, and so tells. */
class TakeoverTest extends Harness {
  private final FakeAccount member = member(0);
  private int pollMinutes = 1;

  private static FakeAccount member(int index) {
    return new FakeAccount(new Scope(String.valueOf(999988887000L + index), HOME.region()));
  }

  @BeforeEach
  void twoAccounts() {
    triage = true;
    otherAccounts = true;
  }

  private FakePlan shared(String start, String end) {
    var plan = account.plan("llm", start, end);
    member.resources.add(plan);
    return plan;
  }

  private FakePlan latePlan() {
    FakePlan plan = shared("-1h", "20d").all("Scheduled");
    assertThat(told(1, member, account)).containsExactly("member reservation.late firing page");
    return plan;
  }

  /** Polls the accounts for this long, and returns what people were told of their capacity. */
  private List<String> told(int minutes, FakeAccount... accounts) {
    var told = new ArrayList<String>();
    for (int minute = pollMinutes; minute <= minutes; minute += pollMinutes) {
      Instant round = time.now().plusSeconds(60L * pollMinutes);
      for (FakeAccount polled : accounts) {
        time.set(round);
        Monitor.Run run = monitor(store, scope -> polled).work(polled.scope, "run", deadline());
        run.requireSuccess();
        raised =
            run.poll().alerts().stream()
                .filter(
                    alert ->
                        alert.attention().told()
                            && alert.finding().type() != AlertType.MONITOR_BLIND)
                .toList();
        handled()
            .forEach(line -> told.add((polled.scope.equals(HOME) ? "home " : "member ") + line));
      }
      time.set(round);
    }
    return told;
  }

  private void retire(FakeAccount leaving) {
    assertThat(
            new ScopeRetirement(store, routing(), ZoneOffset.UTC, true)
                .retire(leaving.scope, deadline()))
        .isTrue();
  }

  @Test
  void whenTheAccountThatPagedIsRetiredOneOtherPagesAndSaysWhy() {
    var third = member(1);
    third.resources.add(latePlan());
    assertThat(told(3, member, account, third)).isEmpty();
    retire(member);
    assertThat(told(1, account)).containsExactly("home reservation.late firing page");
    assertThat(words(AlertType.RESERVATION_LATE))
        .contains("Account 999988887000 reported this problem before");
    assertThat(told(30, third, account)).isEmpty();
    retire(account);
    assertThat(told(1, third)).containsExactly("member reservation.late firing page");
  }

  @Test
  void whenItIsNoLongerPolledAnotherPagesWithinTenMinutes() {
    latePlan();
    assertThat(told(5, account)).isEmpty();
    assertThat(told(5, account)).containsExactly("home reservation.late firing page");
    assertThat(told(30, member, account)).isEmpty();
  }

  @Test
  void whenItCannotReadThePlanAnotherPagesWithinTenMinutesAndItStopsReminding() {
    FakePlan plan = latePlan();
    member.fail(".*", Cause.DENIED);
    assertThat(told(3, member, account)).isEmpty();
    assertThat(told(7, member, account)).containsExactly("home reservation.late firing page");
    plan.all("Active");
    assertThat(told(13 * 60, member, account)).noneMatch(line -> line.startsWith("member"));
  }

  @Test
  void whenItLosesThePlanAnotherPagesAndTheLossReachesOnlyItsOwnClusters() {
    FakePlan plan = latePlan();
    account.cluster("prod").group("workers", 0, plan);
    member.cluster("lab").group("workers", 0, plan);
    told(1, member, account);
    member.remove(plan);
    assertThat(told(1, member)).contains("member plan.removed notice tell");
    assertThat(found(AlertType.PLAN_REMOVED).title()).contains("account 999988887000");
    assertThat(raised).allMatch(alert -> !alert.finding().audience().clusters().contains("prod"));
    assertThat(told(9, member, account)).containsExactly("home reservation.late firing page");
  }

  @Test
  void anAccountThatOnlyToldItsOwnTeamsPagesOnceTheFirstLeaves() {
    FakePlan plan = shared("-1h", "20d").all("Scheduled");
    account.cluster("prod").group("workers", 0, plan);
    assertThat(told(1, member, account))
        .containsExactly(
            "member reservation.late firing page",
            "home reservation.late firing tell TOLD_ELSEWHERE");
    retire(member);
    assertThat(told(9, account)).containsExactly("home reservation.late firing page");
  }

  @Test
  void nobodyTakesOverAfterAnOutageThatHitEveryAccount() {
    latePlan();
    time.sleep(Duration.ofHours(2));
    assertThat(told(5, account, member)).isEmpty();
    Stream.of(account, member).forEach(each -> each.fail(".*", Cause.FAILED));
    assertThat(told(20, account, member)).isEmpty();
    Stream.of(account, member).forEach(FakeAccount::heal);
    assertThat(told(20, account, member)).isEmpty();
  }

  @Test
  void aSilenceInTheAccountThatPagedHandsNothingOver() {
    latePlan();
    silence(null, null, member.scope.account(), "9h");
    assertThat(told(20, member, account)).isEmpty();
  }

  @Test
  void aReadOfTheTableThatFailsIsNoReasonToTakeOver() {
    latePlan();
    MonitorStore failing =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              if (method.matches("shares|notificationClaim")
                  || (method.equals("load") && arguments.length == 2)) {
                throw new IllegalStateException("throttled");
              }
              return real.proceed();
            });
    assertThat(lead(monitor(failing, scope -> account)).poll().alerts()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAccountThatCannotReadThePlanTakesALaterEnd(boolean unshared) {
    FakePlan plan = shared("-9d", "3h");
    member.cluster("lab").group("workers", 8, plan);
    told(1, member, account);
    if (unshared) {
      member.remove(plan);
    } else {
      member.fail(".*", Cause.DENIED);
    }
    told(10, member, account);
    plan.extend(14, "1000", "Scheduled");
    assertThat(told(240, member, account))
        .contains("member reservation.expiring resolved tell")
        .noneMatch(line -> line.contains("firing") || line.contains("expired"));
  }

  @Test
  void soDoesOneThatCannotReadACapacityReservation() {
    var reservation = account.reservation("smcr-1", "-9d", "3h");
    member.resources.add(reservation);
    told(1, member, account);
    member.fail(".*", Cause.DENIED);
    reservation.end = FakeTime.at("30d");
    assertThat(told(240, member, account))
        .containsExactly("member capacity.expiring resolved tell");
  }

  @Test
  void anAccountThatCannotReadADrainedPlanDoesNotPageForIt() {
    shared("-9d", "3h").inUse = 0;
    told(1, member, account);
    member.fail(".*", Cause.DENIED);
    assertThat(told(170, member, account)).noneMatch(line -> line.endsWith("page"));
  }

  @Test
  void ifNoAccountCanReadThePlanItsCountdownStillPagesOnce() {
    shared("-9d", "3h");
    told(1, member, account);
    Stream.of(account, member).forEach(each -> each.fail(".*", Cause.DENIED));
    assertThat(told(70, account, member))
        .containsExactly("member reservation.expiring firing page");
  }

  @Test
  void theLedgerHasTheHoursAndTheEndThatOnlyTheBorrowerSaw() {
    FakePlan plan = shared("-9d", "2h");
    told(1, member, account);
    retire(account);
    plan.extend(14, "1000", "Scheduled");
    plan.inUse = 0;
    told(600, member);
    Charge charge =
        store
            .ledger(List.of(store.load(member.scope)), time.now(), pages -> {})
            .plans()
            .get(0)
            .over(FakeTime.START, time.now());
    assertThat(charge.idle()).isEqualTo(16 * 599 * 60);
  }

  @Test
  void aGroupInAnAccountThatCannotListThePlanStillCounts() {
    member.cluster("lab").group("workers", 8, account.plan("llm", "2d", "20d"));
    told(1, member, account);
    time.sleep(Duration.ofDays(1));
    assertThat(told(2, member, account)).noneMatch(line -> line.contains("plan.unattached"));
    retire(member);
    assertThat(told(1, account)).containsExactly("home plan.unattached notice tell");
  }

  @Test
  void theReadsForAStageGrowInProportionToTheAccountsThatShareThePlan() {
    int four = readsForAStage(4, 0);
    assertThat(readsForAStage(12, 0)).isLessThanOrEqualTo(four * 3 + 6);
    assertThat(readsForAStage(4, 30)).isEqualTo(four);
  }

  private static int readsForAStage(int sharing, int others) {
    var stack = new Harness();
    stack.triage = true;
    stack.otherAccounts = true;
    FakePlan plan = stack.account.plan("llm", "-9d", "8d");
    List<FakeAccount> accounts =
        IntStream.range(0, sharing + others).mapToObj(TakeoverTest::member).toList();
    for (FakeAccount each : accounts.subList(0, sharing)) {
      each.resources.add(plan);
      each.cluster("lab").group("workers", 1, plan);
    }
    accounts.forEach(
        each ->
            stack.monitor(stack.store, scope -> each).work(each.scope, "run", stack.deadline()));
    stack.time.sleep(Duration.ofDays(1));
    var counting = new CountingTable(stack.table);
    for (FakeAccount each : accounts.subList(0, sharing)) {
      assertThat(
              stack
                  .monitor(counting.store(), scope -> each)
                  .work(each.scope, "run", stack.deadline())
                  .poll()
                  .alerts())
          .hasSize(1);
    }
    return counting.reads;
  }

  static Stream<Arguments> everyScheduleAndTrouble() {
    return IntStream.rangeClosed(1, 5)
        .boxed()
        .flatMap(
            minutes ->
                Stream.of("denied", "unshared", "unpolled")
                    .flatMap(
                        trouble ->
                            Stream.of(false, true)
                                .map(reservation -> Arguments.of(minutes, trouble, reservation))));
  }

  @ParameterizedTest
  @MethodSource("everyScheduleAndTrouble")
  void aCountdownIsTakenOverWithinTenMinutes(int minutes, String trouble, boolean reservation) {
    pollMinutes = minutes;
    environment.put("POLL_MINUTES", String.valueOf(minutes));
    Fake capacity =
        reservation ? account.reservation("smcr-1", "-9d", "2d") : account.plan("llm", "-9d", "2d");
    member.resources.add(capacity);
    told(20, member, account);
    switch (trouble) {
      case "denied" -> member.fail(".*", Cause.DENIED);
      case "unshared" -> member.remove(capacity);
      default -> {}
    }
    assertThat(trouble.equals("unpolled") ? told(10, account) : told(10, account, member))
        .filteredOn(line -> line.startsWith("home"))
        .singleElement()
        .asString()
        .endsWith("expiring reminder tell");
  }

  @Test
  void oneFailedListingOfReservationsHandsNothingOverAndOnlyTheAccountThatTellsListsOften() {
    member.resources.add(account.reservation("smcr-1", "-9d", "2d"));
    told(1, member, account);
    member.fail("ListCapacityReservations", Cause.FAILED);
    told(3, account, member);
    member.heal();
    account.lookups.clear();
    assertThat(told(60, account, member)).isEmpty();
    assertThat(asked(AwsOperation.ListCapacityReservations)).isEqualTo(4);
  }

  @Test
  void afterATakeoverOnlyOneAccountPagesEachLaterStageAndBothResolve() {
    shared("-9d", "2h");
    assertThat(told(1, member, account)).containsExactly("member reservation.expiring firing page");
    member.fail(".*", Cause.DENIED);
    assertThat(told(50, member, account))
        .containsExactly(
            "home reservation.expiring firing page", "home reservation.expiring firing page");
    member.heal();
    assertThat(told(15, member, account)).containsExactly("home reservation.expiring firing page");
    assertThat(told(60, member, account))
        .contains(
            "member reservation.expiring resolved page", "home reservation.expiring resolved page");
  }

  @Test
  void betweenTwoStagesNoAccountReadsAllTheOthers() {
    FakePlan plan = shared("-9d", "2d");
    member.cluster("lab").group("workers", 8, plan);
    told(2, member, account);
    MonitorStore watched =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              assertThat(method).isNotEqualTo("shares");
              return real.proceed();
            });
    for (FakeAccount each : List.of(member, account)) {
      assertThat(monitor(watched, scope -> each).work(each.scope, "run", deadline()).succeeded())
          .isTrue();
    }
  }

  @Test
  void aDamagedShareHidesNoAlertAndIsBackTheNextDay() {
    FakePlan plan = account.plan("llm", "25h", "20d");
    told(2, account);
    Item share = table.items("shared#").get(0);
    plant(share.pk(), share.sk(), Map.of("data", "{}"));
    assertThat(told(60, account)).contains("home plan.unattached notice tell");
    time.sleep(Duration.ofDays(1));
    told(1, account);
    assertThat(store.shares(plan.arn)).hasSize(1);
  }

  @Test
  void ifTheFirstAccountMissedSomeClustersOnlyOneOtherTellsToo() {
    var third = member(1);
    FakePlan plan = shared("-9d", "8d");
    third.resources.add(plan);
    account.cluster("prod").group("workers", 8, plan);
    told(1, account, third, member);
    time.set(FakeTime.at("1d"));
    MonitorStore failing =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              if (method.equals("shares")) {
                throw new IllegalStateException("throttled");
              }
              return real.proceed();
            });
    monitor(failing, scope -> member).work(member.scope, "run", deadline()).requireSuccess();
    assertThat(told(1, account, third)).containsExactly("home reservation.expiring firing tell");
  }
}
