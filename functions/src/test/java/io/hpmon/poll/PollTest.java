package io.hpmon.poll;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Change;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Severity;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import io.hpmon.testing.Samples;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PollTest extends Harness {
  private final List<String> storeCalls = new ArrayList<>();
  private final MonitorStore counted =
      Intercepted.of(
          MonitorStore.class,
          store,
          (method, arguments, real) -> {
            if (!method.equals("unreadableItems")) {
              storeCalls.add(method);
            }
            return real.proceed();
          });

  @Test
  void anIdlePollReadsOnlyWhatListingsCannotTellAndTouchesTheStoreTwice() {
    account.policy("research");
    account.quota("vision");
    account.cluster("prod");
    account.plan("live", "-1d", "60d");
    account.plan("old", "-9d", "-1d");
    Monitor warm = monitor(counted, scope -> account);
    lead(warm);
    long revision = store.load(HOME).head().revision();
    account.calls.clear();
    storeCalls.clear();
    time.sleep(Duration.ofMinutes(1));
    lead(warm).requireSuccess();
    assertThat(account.calls)
        .filteredOn(call -> call.startsWith("Describe"))
        .containsExactly("DescribeTrainingPlan", "DescribeCluster");
    assertThat(storeCalls).containsExactly("glance", "commit");
    assertThat(store.load(HOME).head())
        .extracting(ScopeHead::revision, ScopeHead::polledAt)
        .containsExactly(revision, time.now());
  }

  @Test
  void aWarmProcessWithAStaleStateReadsAgainAndRepeatsNothing() {
    var policy = account.policy("research");
    Monitor warm = monitor(store, scope -> account);
    lead(warm);
    policy.set("UpdateFailed", "no");
    poll();
    assertThat(lead(warm).poll().alerts()).isEmpty();
    policy.set("Updated", null);
    poll();
    policy.set("UpdateFailed", "no");
    assertThat(lead(warm).poll().alerts())
        .extracting(Alert::state)
        .containsExactly(Alert.State.FIRING);
  }

  @Test
  void aListingThatLagsBehindDescribeRaisesNoOldFailure() {
    var policy = account.policy("research");
    policy.update("Weight", 20);
    poll();
    policy.set("UpdateFailed", "old").version = 1;
    account.fail("Describe.*", Cause.FAILED);
    assertThat(poll()).isEmpty();
  }

  @Test
  void aQuotaSettingThatOnlyDescribeShowsIsNoChange() {
    var quota = account.quota("vision");
    poll();
    quota.version++;
    quota.onlyDescribed.put("Extra", 1);
    assertThat(poll()).isEmpty();
    account.calls.clear();
    assertThat(poll()).isEmpty();
    assertThat(account.calls).doesNotContain("DescribeComputeQuota");
  }

  @Test
  void aListingCutShortStillReportsWhatItShowedAndDeletesNothing() {
    var first = account.quota("first");
    var second = account.quota("second");
    poll();
    second.describeFails = Cause.NOT_FOUND;
    account.pageSize = 1;
    account.calls.clear();
    account.hooks.add(
        operation -> {
          if (operation.equals("ListComputeQuotas")
              && Collections.frequency(account.calls, operation) > 1) {
            throw new ReadException(operation, Cause.FAILED, "page two");
          }
        });
    first.set("UpdateFailed", "no");
    assertThat(poll()).containsExactly("compute-quota.failed firing");
    assertThat(Collections.frequency(account.calls, "ListComputeQuotas"))
        .as("one page and three attempts")
        .isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"true,2", "false,1000"})
  void aListingWithEndlessPagesIsAbandoned(boolean sameToken, int calls) {
    var pages = new AtomicInteger();
    ScopeClient endless =
        Intercepted.of(
            ScopeClient.class,
            account,
            (method, arguments, real) ->
                arguments[0] == Kind.PLAN
                    ? new SageMaker.Page(
                        List.of(), "token" + pages.incrementAndGet() * (sameToken ? 0 : 1))
                    : real.proceed());
    assertThat(lead(monitor(store, scope -> endless)).poll().snapshot().faults())
        .extracting(ReadFault::operation)
        .containsExactly("ListTrainingPlans");
    assertThat(pages).hasValue(calls);
  }

  @Test
  void aHangingReadStopsInTimeToDeliver() {
    account.policy("research").set("CreateFailed", "no");
    ScopeClient hanging =
        Intercepted.of(
            ScopeClient.class,
            account,
            (method, arguments, real) -> {
              if (arguments[0] == Kind.CLUSTER) {
                time.sleep((Duration) arguments[2]);
                throw new ReadException("ListClusters", Cause.FAILED, "timed out");
              }
              return real.proceed();
            });
    lead(monitor(store, scope -> hanging)).requireSuccess();
    assertThat(sns.accepted).hasSize(2).allMatch(sent -> sent.at().toSeconds() <= 25);
  }

  @Test
  void underRateLimitsEveryFailureIsReportedAtOnceAndTheReasonsFollow() {
    for (int index = 0; index < 1000; index++) {
      account.quota("team-" + index).set("UpdateFailed", "webhook down");
    }
    var recent = new HashMap<String, Deque<Duration>>();
    var throttled = new AtomicInteger();
    account.hooks.add(
        operation -> {
          Deque<Duration> calls = recent.computeIfAbsent(operation, unused -> new ArrayDeque<>());
          calls.removeIf(call -> time.elapsed().minus(call).toMillis() >= 1000);
          if (calls.size() >= (operation.startsWith("List") ? 2 : 5)) {
            throttled.incrementAndGet();
            throw new ReadException(operation, Cause.THROTTLED, "Rate exceeded");
          }
          calls.add(time.elapsed());
        });
    poll();
    assertThat(raised).extracting(Alert::key).hasSize(1000).doesNotHaveDuplicates();
    assertThat(throttled).hasValueLessThan(5);
    for (int polls = 0; polls < 12; polls++) {
      poll();
    }
    assertThat(store.load(HOME).openConditions())
        .filteredOn(open -> open.finding().type() == AlertType.COMPUTE_QUOTA_FAILED)
        .hasSize(1000)
        .allMatch(open -> open.finding().details().containsKey("failureReason"));
  }

  @Test
  void transactionsStayWithinTheirLimitsAndCriticalAlertsAreStoredFirst() {
    chat = true;
    var cluster = account.cluster("prod");
    for (int index = 0; index < 100; index++) {
      cluster.group("group-" + index, 8, null).status = "Failed";
      account.policy("policy-" + index);
    }
    account.quota("vision").set("UpdateFailed", "no");
    var commits = new ArrayList<Commit>();
    lead(
        monitor(
            Intercepted.of(
                MonitorStore.class,
                store,
                (method, arguments, real) -> {
                  if (method.equals("commit")) {
                    commits.add((Commit) arguments[0]);
                  }
                  return real.proceed();
                }),
            scope -> account));
    assertThat(commits)
        .allSatisfy(
            commit -> {
              long transitions =
                  commit.changes().stream().filter(change -> change.transition() != null).count();
              assertThat(
                      1
                          + commit.changes().size()
                          + transitions
                          + commit.alerts().size()
                          + commit.envelopes().size())
                  .isLessThanOrEqualTo(100);
              assertThat(commit.changes()).extracting(Change::arn).doesNotHaveDuplicates();
            });
    assertThat(commits.get(0).alerts().get(0).alert().severity()).isEqualTo(Severity.CRITICAL);
    assertThat(commits)
        .filteredOn(commit -> !commit.head().baselined().isEmpty())
        .containsExactly(commits.get(commits.size() - 1));
    assertThat(sns.on(Topic.EVENT)).hasSize(101);
  }

  @ParameterizedTest
  @CsvSource({"7,true", "8,false"})
  void aCommitIsRetriedAfterAtMostSevenConflicts(int conflicts, boolean succeeds) {
    account.policy("research").set("CreateFailed", "no");
    var seen = new AtomicInteger();
    MonitorStore busy =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) ->
                method.equals("commit") && seen.incrementAndGet() <= conflicts
                    ? Store.Outcome.BUSY
                    : real.proceed());
    assertThat(lead(monitor(busy, scope -> account)).succeeded()).isEqualTo(succeeds);
    assertThat(sns.on(Topic.EVENT)).hasSize(succeeds ? 1 : 0);
  }

  @Test
  void aFailedCommitStillDeliversWhatWasWaiting() {
    Samples.enqueue(store, false, List.of(Samples.firing("a", Severity.CRITICAL)));
    MonitorStore broken =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              if (method.equals("commit")) {
                throw new IllegalStateException("down");
              }
              return real.proceed();
            });
    assertThatThrownBy(lead(monitor(broken, scope -> account))::requireSuccess).hasMessage("down");
    assertThat(sns.accepted).hasSize(2);
  }

  @Test
  void aCriticalAlertIsMailedBeforeAStormIsStored() {
    triage = true;
    var prod = account.cluster("prod");
    poll();
    IntStream.range(0, 100).forEach(node -> nodeFails(prod, "i-" + node, "Reboot"));
    account.quota("vision").set("CreateFailed", "no");
    var waitingAtMail = new ArrayList<Integer>();
    sns.verdict =
        (topic, message) -> {
          if (topic == Topic.MAIL) {
            waitingAtMail.add(store.events(1000).size());
          }
          return new Publisher.Result.Accepted();
        };
    assertThat(poll()).hasSize(101).startsWith("compute-quota.failed firing");
    assertThat(waitingAtMail).containsExactly(100, 0);
  }
}
