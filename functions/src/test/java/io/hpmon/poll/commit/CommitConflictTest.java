package io.hpmon.poll.commit;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.Scope;
import io.hpmon.poll.Commit;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Store.Outcome;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.store.RejectedWrite;
import io.hpmon.poll.table.Table;
import io.hpmon.poll.table.TableStore;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks what a poll does when its commit fails or conflicts with another poll's. */
class CommitConflictTest extends Harness {
  private static final Scope OTHER = new Scope("999988887777", "us-east-1");

  private MonitorStore onCommit(Function<Commit, Outcome> answer) {
    return Intercepted.of(
        MonitorStore.class,
        store,
        (method, arguments, real) ->
            method.equals("commit") ? answer.apply((Commit) arguments[0]) : real.proceed());
  }

  @Test
  void aStaleCacheCostsNoSecondReadOfSageMaker() {
    var policy = account.policy("research");
    account.cluster("prod");
    Monitor warm = monitor(store, scope -> account);
    lead(warm);
    policy.set("UpdateFailed", "no");
    poll();
    time.sleep(Duration.ofMinutes(1));
    policy.set("Updated", null);
    account.calls.clear();
    assertThat(lead(warm).poll().alerts())
        .extracting(Alert::state)
        .containsExactly(Alert.State.RESOLVED);
    assertThat(account.calls).doesNotHaveDuplicates();
  }

  @Test
  void aPollThatAnotherOvertakesReadsAgain() {
    var policy = account.policy("research").set("UpdateFailed", "no");
    poll();
    time.sleep(Duration.ofMinutes(1));
    var overtaken = new AtomicBoolean();
    MonitorStore slow =
        onCommit(
            commit -> {
              if (!overtaken.getAndSet(true)) {
                policy.set("Updated", null);
                poll();
              }
              return store.commit(commit);
            });
    assertThat(lead(monitor(slow, scope -> account)).poll().alerts()).isEmpty();
    assertThat(store.load(HOME).openConditions()).isEmpty();
  }

  @Test
  void aPollFailsIfItsCommitNeverSucceedsAndNoOtherPollRan() {
    assertThat(lead(monitor(onCommit(commit -> Outcome.SUPERSEDED), scope -> account)).failure())
        .hasMessageContaining("could not store");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aChangeThatCanNeverBeStoredDoesNotBlockTheOthers(boolean rejected) {
    for (int index = 0; index < 40; index++) {
      account.quota("team-" + index).set("UpdateFailed", "no");
    }
    MonitorStore picky =
        onCommit(
            commit -> {
              if (commit.changes().stream().noneMatch(change -> change.arn().endsWith("/team-7"))) {
                return store.commit(commit);
              }
              if (rejected) {
                throw new RejectedWrite("too large", null);
              }
              return Outcome.SUPERSEDED;
            });
    assertThat(lead(monitor(picky, scope -> account)).failure())
        .hasMessageContainingAll("1 resource", "team-7");
    assertThat(sns.on(Topic.EVENT)).hasSize(39);
    assertThat(poll()).containsExactly("compute-quota.failed firing");
  }

  @Test
  void aPollWithNoTimeToStoreEverythingSaysSo() {
    for (int index = 0; index < 100; index++) {
      account.quota("team-" + index);
    }
    MonitorStore slow =
        onCommit(
            commit -> {
              time.sleep(Duration.ofSeconds(56));
              return store.commit(commit);
            });
    assertThat(lead(monitor(slow, scope -> account)).failure())
        .hasMessageContainingAll("51 resources", "ran out of time");
  }

  @Test
  void aWorkerMakesNoCallsForWaitingMailAndStillSendsItsUnsentEvents() {
    var calls = new ArrayList<String>();
    var other = new FakeAccount(OTHER);
    Table counted =
        Intercepted.of(
            Table.class,
            table,
            (method, arguments, real) -> {
              calls.add(method);
              return real.proceed();
            });
    Monitor worker = monitor(new TableStore(counted, Duration.ofDays(1)), scope -> other);
    other.policy("research").set("CreateFailed", "no");
    sns.verdict = (topic, message) -> new Publisher.Result.Unsure("down");
    worker.work(OTHER, "run", deadline());
    sns.heal();
    assertThat(worker.work(OTHER, "run", deadline()).receipt().sent())
        .containsEntry(Topic.EVENT, 1);
    calls.clear();
    worker.work(OTHER, "run", deadline()).requireSuccess();
    assertThat(store.glance().lanes()).containsExactly(Lane.alerts(Topic.MAIL));
    assertThat(calls).containsExactly("query", "write");
  }
}
