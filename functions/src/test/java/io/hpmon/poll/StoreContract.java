package io.hpmon.poll;

import static io.hpmon.testing.FakeTime.START;
import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.Cluster;
import io.hpmon.model.Difference;
import io.hpmon.model.Finding;
import io.hpmon.model.Kind;
import io.hpmon.model.Memory;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.Silence;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.poll.Store.Outcome;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The tests that every {@link Store} must pass. A subclass supplies an empty store that keeps
 * history for 400 days.
 */
public abstract class StoreContract {
  private static final Lane MAIL = Lane.alerts(Topic.MAIL);
  private static final Scope OTHER = new Scope("111122223333", "us-west-21");

  private MonitorStore store;

  protected abstract MonitorStore emptyStore();

  @BeforeEach
  void open() {
    store = emptyStore();
  }

  private static Commit commit(long basis, long revision, Change... changes) {
    return new Commit(
        basis,
        new ScopeHead(HOME, revision, START.plusSeconds(revision), Set.of(Kind.PLAN), false),
        List.of(changes),
        new Routing(false, false));
  }

  private static Change change(String name, long version, Alert... alerts) {
    var cluster = new Cluster("arn:" + name, name, "InService", null, null);
    return new Change(
        cluster.arn(),
        version,
        new Tracked(cluster, null, Memory.EMPTY, version + 1),
        null,
        List.of(alerts));
  }

  private List<String> waiting(String after, int limit) {
    return store.waiting(MAIL, after, limit).stream()
        .map(envelope -> envelope.alert().id())
        .toList();
  }

  @Test
  public void whatAPollStoresLoadsAsItWasAndGivesASecondPollNothingToDo() {
    var stack = new Harness();
    var plan = stack.account.plan("llm", "-9d", "20h", "5d", "9d");
    var cluster = stack.account.cluster("prod").checkpointing("Enable", 20);
    cluster.group("workers", 16, plan).having(3);
    stack
        .account
        .policy("research")
        .on(cluster)
        .set("UpdateFailed", "née \"so\"\n")
        .components
        .put("FairShare", "UpdateFailed");
    stack
        .account
        .quota("vision")
        .on(cluster)
        .settings
        .putAll(Map.of("VCpu", 1.5, "State", "Enabled"));
    stack.account.fail("ListClusters", ReadException.Cause.DENIED);
    stack
        .monitor(store, scope -> stack.account)
        .lead(HOME, List.of(), "run", stack.deadline())
        .requireSuccess();
    stack.account.heal();
    ScopeState stored =
        stack
            .monitor(store, scope -> stack.account)
            .lead(HOME, List.of(), "run", stack.deadline())
            .poll()
            .state();

    ScopeState loaded = store.load(HOME);
    assertThat(loaded.head()).isEqualTo(stored.head());
    assertThat(loaded.resources())
        .hasSize(5)
        .allSatisfy(
            (arn, tracked) -> {
              assertThat(tracked.resource()).isEqualTo(stored.resources().get(arn).resource());
              assertThat(Json.write(tracked)).isEqualTo(Json.write(stored.resources().get(arn)));
            });
    Poll.Result again =
        stack
            .monitor(store, scope -> stack.account)
            .lead(HOME, List.of(), "run", stack.deadline())
            .poll();
    assertThat(again.state().head().revision()).isEqualTo(loaded.head().revision());
  }

  @Test
  public void aCommitOnAnOldRevisionOrVersionStoresNothing() {
    Alert alert = Samples.firing("a", Severity.CRITICAL);
    assertThat(store.load(HOME)).isEqualTo(new ScopeState(ScopeHead.unpolled(HOME), Map.of()));
    assertThat(store.commit(commit(0, 1, change("a", 0)))).isEqualTo(Outcome.STORED);
    assertThat(
            List.of(
                commit(0, 1, change("b", 0, alert)),
                commit(0, 1),
                commit(7, 7),
                commit(1, 2, change("a", 0, alert)),
                commit(1, 2, change("a", 2, alert))))
        .allMatch(commit -> store.commit(commit) == Outcome.SUPERSEDED);
    assertThat(store.load(HOME).resources()).containsOnlyKeys("arn:a");
    assertThat(store.glance().anyWaiting()).isFalse();
    assertThat(store.commit(commit(1, 2, new Change("arn:a", 1, null, null, List.of()))))
        .isEqualTo(Outcome.STORED);
    assertThat(store.load(HOME).resources()).isEmpty();
  }

  @Test
  public void aStateLargerThanAnItemIsStillStored() {
    var huge =
        new Cluster(
            "arn:" + "x".repeat(2000), "prod", "Failed", "no capacity. ".repeat(50_000), null);
    store.commit(
        commit(
            0,
            1,
            new Change(huge.arn(), 0, new Tracked(huge, START, Memory.EMPTY, 1), null, List.of())));
    assertThat(store.load(HOME).resources())
        .containsEntry(huge.arn(), new Tracked(huge, START, Memory.EMPTY, 1));
  }

  @Test
  public void aLaneIsInOrderOfUrgencyThenOfCommit() {
    Samples.enqueue(
        store,
        false,
        List.of(
            Samples.firing("i", Severity.INFO),
            Samples.firing("c", Severity.CRITICAL),
            Samples.firing("w", Severity.WARNING),
            Samples.resolved("c", Severity.CRITICAL)));
    assertThat(waiting(null, 9)).containsExactly("firing-c", "resolved-c", "firing-w", "firing-i");
    List<Envelope> firstTwo = store.waiting(MAIL, null, 2);
    assertThat(firstTwo)
        .extracting(Envelope::alert)
        .containsExactly(
            Samples.firing("c", Severity.CRITICAL), Samples.resolved("c", Severity.CRITICAL));
    assertThat(waiting(firstTwo.get(1).position(), 9)).containsExactly("firing-w", "firing-i");
    store.markSent(firstTwo);
    assertThat(waiting(null, 9)).containsExactly("firing-w", "firing-i");
    assertThat(store.waiting(Lane.events(HOME), null, 9)).hasSize(4);
  }

  @Test
  public void lanesAreFoundOneAfterAnotherPastAnySilences() {
    for (int index = 0; index < 12; index++) {
      store.addSilence(
          new Silence(
              "s" + index, "plan.*", null, null, START, START.plusSeconds(60), "why", "who"));
    }
    assertThat(store.nextLane(null)).isEmpty();
    assertThat(store.glance().anyWaiting()).isFalse();
    Alert here = Samples.firing("a", Severity.INFO);
    Samples.enqueue(
        store,
        false,
        List.of(here, new Alert("there", OTHER, START, Alert.State.FIRING, true, here.finding())));
    assertThat(
            Stream.iterate(
                    store.nextLane(null), Optional::isPresent, lane -> store.nextLane(lane.get()))
                .map(Optional::get))
        .containsExactly(Lane.events(HOME), Lane.events(OTHER), MAIL);
    assertThat(store.waiting(Lane.events(HOME), null, 9)).hasSize(1);
    assertThat(store.removeSilence("s3")).isTrue();
    assertThat(store.removeSilence("s3")).isFalse();
    assertThat(store.glance().lanes()).containsExactly(Lane.events(HOME), Lane.events(OTHER), MAIL);
    assertThat(store.silences()).isEqualTo(store.glance().silences());
    assertThat(store.glance().silences())
        .hasSize(11)
        .contains(
            new Silence("s0", "plan.*", null, null, START, START.plusSeconds(60), "why", "who"));
  }

  @Test
  public void aClaimExcludesOthersUntilItIsReleasedOrRunsOut() {
    Instant until = START.plusSeconds(110);
    assertThat(store.claim(MAIL, "first", START, until)).isTrue();
    assertThat(store.claim(MAIL, "first", START, until)).isTrue();
    assertThat(store.claim(Lane.events(HOME), "second", START, until)).isTrue();
    assertThat(store.claim(MAIL, "second", until.minusMillis(1), until)).isFalse();
    assertThat(store.claim(MAIL, "second", until, until.plusSeconds(110))).isTrue();
    store.release(MAIL, "first");
    assertThat(store.claim(MAIL, "third", until, until)).isFalse();
    store.release(MAIL, "second");
    assertThat(store.claim(MAIL, "third", until, until)).isTrue();
  }

  @Test
  public void aRepeatedNoticeIsSuppressedUntilItsTimeWithoutWaitingForTtl() {
    Finding finding = Samples.finding("a", Severity.INFO);
    var outcomes = new ArrayList<Outcome>();
    for (int seconds : new int[] {0, 599, 600}) {
      Alert notice =
          Alert.notice(HOME, START.plusSeconds(seconds), finding, "at " + seconds, false);
      outcomes.add(
          store.post(
              notice,
              Envelope.all(notice, notice.id(), new Routing(false, false)),
              notice.time().plusSeconds(600)));
    }
    assertThat(outcomes).containsExactly(Outcome.STORED, Outcome.SUPERSEDED, Outcome.STORED);
    assertThat(waiting(null, 9)).hasSize(2);
    assertThat(store.history(HOME, START, START).alerts()).hasSize(2);
  }

  @Test
  public void historyIsSelectedByScopeAndTimeAndExpiresThoughTheOutboxDoesNot() {
    Alert alert = Samples.firing("a", Severity.CRITICAL);
    var transition =
        new Transition(
            HOME,
            Kind.CLUSTER,
            "arn:a",
            "a",
            START,
            null,
            "InService",
            List.of(new Difference("Count", null, 4)));
    store.commit(
        commit(0, 1, new Change("arn:a", 0, change("a", 0).after(), transition, List.of(alert))));
    var none = new Store.History(List.of(), List.of());
    assertThat(store.history(HOME, START, START))
        .isEqualTo(new Store.History(List.of(transition), List.of(alert)));
    assertThat(store.history(OTHER, START, START)).isEqualTo(none);
    assertThat(store.history(HOME, START.plusSeconds(1), START)).isEqualTo(none);
    assertThat(store.history(HOME, START, FakeTime.at("400d"))).isEqualTo(none);
    assertThat(waiting(null, 9)).hasSize(1);
  }

  @Test
  public void aRetiredScopeKeepsItsStateAndReturnsWithItsNextPoll() {
    store.commit(commit(0, 1, change("a", 0)));
    store.retire(HOME);
    store.retire(OTHER);
    assertThat(store.scopes()).extracting(ScopeHead::retired).containsExactly(true);
    assertThat(store.commit(commit(1, 1))).isEqualTo(Outcome.STORED);
    assertThat(store.scopes()).containsExactly(commit(1, 1).head());
    assertThat(store.load(HOME).resources()).hasSize(1);
  }

  @Test
  public void aClosedLedgerPageIsRenewedWholeWhenItsPlanIsExtended() {
    var stack = new Harness();
    var plan = stack.account.plan("llm", "0", "40d");
    for (String at : List.of("0", "29d", "30d")) {
      stack.time.set(FakeTime.at(at));
      plan.inUse--;
      if (at.equals("30d")) {
        plan.extend(90, "1000", "Scheduled");
      }
      stack.lead(stack.monitor(store, scope -> stack.account)).requireSuccess();
    }
    assertThat(store.pages(FakeTime.at("529d"), read -> {}))
        .hasSize(2)
        .isEqualTo(store.pages(START, read -> {}));
    assertThat(store.pages(FakeTime.at("530d"), read -> {})).isEmpty();
  }
}
