package io.hpmon.triage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.digest.DigestRow;
import io.hpmon.poll.Commit;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Store;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.rules.digest.DigestSections;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A plan that two watched accounts see. */
class SharedPlanTest extends Harness {
  private final FakeAccount other = new FakeAccount(new Scope("999988887777", "us-west-2"));

  @BeforeEach
  void twoAccounts() {
    triage = true;
    otherAccounts = true;
  }

  private FakePlan shared(String end) {
    var plan = account.plan("llm", "-9d", end);
    other.resources.add(plan);
    return plan;
  }

  /**
   * Polls the other account five minutes later, and returns its alerts in the form of {@link
   * #handled}.
   */
  private List<String> pollOtherAccount() {
    time.sleep(Duration.ofMinutes(5));
    raised = monitor(store, scope -> other).work(other.scope, "run", deadline()).poll().alerts();
    return handled();
  }

  private List<String> decisions(Scope... scopes) {
    return new DigestSections(
            Stream.of(scopes).map(store::load).toList(), time.now(), ZoneOffset.UTC)
        .decisions().stream().map(DigestRow::text).toList();
  }

  @ParameterizedTest
  @CsvSource({"false,false,digest", "true,false,tell", "false,true,page"})
  void aSharedPlanPagesOnceAndEveryAccountWithAClusterOnItIsTold(
      boolean ownCluster, boolean silencedAtHome, String attention) {
    var plan = shared("100m");
    account.cluster("prod").group("workers", 8, plan);
    if (silencedAtHome) {
      silence(null, null, HOME.account(), "9h");
    }
    if (ownCluster) {
      other.cluster("lab").group("workers", 8, plan);
    }
    poll();
    assertThat(pollOtherAccount())
        .singleElement()
        .asString()
        .startsWith("reservation.expiring firing " + attention);
  }

  @Test
  void aSharedConditionIsInTheDigestOnceAndBothAccountsTellItWhenTriageIsOff() {
    shared("90d").inUse = 1;
    poll();
    pollOtherAccount();
    pollAfter("2h");
    assertThat(pollOtherAccount()).containsExactly("plan.idle firing digest TOLD_ELSEWHERE");
    poll();
    assertThat(pollOtherAccount()).isEmpty();
    assertThat(decisions(other.scope, HOME)).singleElement().asString().contains(HOME.id());
    assertThat(decisions(other.scope)).hasSize(1);
    triage = false;
    assertThat(pollOtherAccount()).containsExactly("plan.idle reminder tell");
  }

  @Test
  void aNoticeIsToldByTheAccountThatSeesItFirst() {
    var plan = shared("90d");
    poll();
    pollOtherAccount();
    plan.all("Expired");
    poll();
    assertThat(pollOtherAccount())
        .containsExactly("reservation.expired notice digest TOLD_ELSEWHERE");
  }

  @Test
  void aRenewalIsToldOnceForEachEnd() {
    var plan = shared("31d");
    poll();
    pollOtherAccount();
    pollAt("2d");
    assertThat(handled()).containsExactly("plan.renewal notice tell");
    assertThat(pollOtherAccount()).containsExactly("plan.renewal notice digest TOLD_ELSEWHERE");
    plan.extend(7, "1", "Scheduled");
    poll();
    pollOtherAccount();
    time.sleep(Duration.ofDays(7));
    assertThat(pollOtherAccount()).containsExactly("plan.renewal notice tell");
  }

  @Test
  void eachAccountThatLosesAPlanIsTold() {
    var plan = shared("90d");
    poll();
    pollOtherAccount();
    account.remove(plan);
    poll();
    assertThat(handled()).containsExactly("plan.removed notice tell");
    other.remove(plan);
    assertThat(pollOtherAccount()).containsExactly("plan.removed notice tell");
  }

  @Test
  void anExpiryNamesTheGroupsOfBothAccounts() {
    other.cluster("lab").group("workers", 8, shared("8d"));
    poll();
    pollOtherAccount();
    pollAt("1d");
    assertThat(found(AlertType.RESERVATION_EXPIRING).summary())
        .contains("Cluster lab of account 999988887777, group workers loses 8");
  }

  @Test
  void theFirstAccountToFindIdlenessCostlyPagesAndTheOtherDoesNot() {
    environment.put("IDLE_COST_PAGE", "1000");
    shared("90d").inUse = 0;
    poll();
    pollOtherAccount();
    pollAfter("2h");
    assertThat(pollOtherAccount()).containsExactly("plan.idle firing digest TOLD_ELSEWHERE");
    time.sleep(Duration.ofHours(8));
    assertThat(pollOtherAccount()).containsExactly("plan.idle firing page");
    pollAfter("5m");
    assertThat(handled()).containsExactly("plan.idle firing digest TOLD_ELSEWHERE");
  }

  /** The other account polls and stores its alert just before this account's own commit. */
  @Test
  void ofTwoAccountsThatPollAtTheSameMomentOnlyOnePages() {
    shared("100m");
    var otherHasPolled = new AtomicBoolean();
    MonitorStore overtaken =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              if (method.equals("commit") && !otherHasPolled.getAndSet(true)) {
                raised =
                    monitor(store, scope -> other)
                        .work(other.scope, "other", deadline())
                        .poll()
                        .alerts();
                assertThat(handled()).containsExactly("reservation.expiring firing page");
              }
              return real.proceed();
            });
    raised = lead(monitor(overtaken, scope -> account)).poll().alerts();
    assertThat(handled()).containsExactly("reservation.expiring firing digest TOLD_ELSEWHERE");
  }

  @Test
  void anAccountThatCannotStoreItsAlertClaimsNothing() {
    shared("100m");
    MonitorStore failing =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              if (method.equals("commit")) {
                throw new IllegalStateException("the table is down");
              }
              return real.proceed();
            });
    assertThat(lead(monitor(failing, scope -> account)).succeeded()).isFalse();
    raised = monitor(store, scope -> other).work(other.scope, "other", deadline()).poll().alerts();
    assertThat(handled()).containsExactly("reservation.expiring firing page");
  }

  @Test
  void anAlertWhoseClaimCanNeverBeStoredIsSentWithoutIt() {
    shared("100m");
    MonitorStore refusing =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) ->
                method.equals("commit")
                        && ((Commit) arguments[0])
                            .changes().stream().anyMatch(change -> !change.claims().isEmpty())
                    ? Store.Outcome.SUPERSEDED
                    : real.proceed());
    Monitor.Run run = lead(monitor(refusing, scope -> account));
    run.requireSuccess();
    raised = run.poll().alerts();
    assertThat(handled()).containsExactly("reservation.expiring firing page");
  }
}
