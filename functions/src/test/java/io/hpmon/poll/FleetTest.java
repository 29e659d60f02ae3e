package io.hpmon.poll;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FleetTest extends Harness {
  private static final String A = "222233334444";
  private static final String B = "333344445555";

  private final List<String> organization = new ArrayList<>(List.of(HOME.account(), A, B));
  private final List<String> queued = new ArrayList<>();
  private boolean discoveryFails;

  private Fleet fleet(
      Set<String> regions, Set<String> accounts, boolean discover, Set<String> excluded) {
    Fleet.Directory directory =
        (token, timeout) -> {
          int index = token == null ? 0 : Integer.parseInt(token);
          if (discoveryFails && index > 0) {
            throw new ReadException("ListAccounts", ReadException.Cause.DENIED, "no");
          }
          return new Fleet.Directory.Page(
              List.of(organization.get(index)),
              index + 1 < organization.size() ? String.valueOf(index + 1) : null);
        };
    return fleet(
        new Roster(HOME, regions, accounts, discover, excluded),
        store,
        directory,
        (scopes, deadline) -> {
          queued.clear();
          for (Scope scope : scopes) {
            queued.add(scope.id());
            monitor(store, FakeAccount::new).work(scope, "run", deadline()).requireSuccess();
          }
        });
  }

  private List<String> retired() {
    return store.scopes().stream()
        .filter(ScopeHead::retired)
        .map(head -> head.scope().id())
        .toList();
  }

  @Test
  void everyAccountInEveryRegionIsQueuedButTheStacksOwn() {
    fleet(Set.of("us-east-1"), Set.of(A), false, Set.of()).dispatch(deadline());
    assertThat(queued)
        .containsExactlyInAnyOrder("111122223333/us-east-1", A + "/us-east-1", A + "/us-west-2");
  }

  @Test
  void discoveryReadsEveryPageAndLeavesOutExclusionsButNeverHome() {
    fleet(Set.of("us-east-1"), Set.of(), true, Set.of(A, HOME.account())).dispatch(deadline());
    assertThat(queued)
        .containsExactlyInAnyOrder("111122223333/us-east-1", B + "/us-east-1", B + "/us-west-2");
  }

  @Test
  void whenDiscoveryFailsKnownScopesAreStillPolled() {
    Fleet fleet = fleet(Set.of(), Set.of(), true, Set.of());
    fleet.dispatch(deadline());
    organization.remove(A);
    fleet.dispatch(deadline());
    assertThat(retired()).containsExactly(A + "/us-west-2");
    discoveryFails = true;
    assertThat(fleet.dispatch(deadline()).faults())
        .extracting(ReadFault::operation)
        .containsExactly("ListAccounts");
    assertThat(queued).containsExactly(B + "/us-west-2");
    assertThat(retired()).hasSize(1);
  }

  @Test
  void aScopeTakenOutIsRetiredAndComesBackWhenPutBack() {
    poll();
    fleet(Set.of(), Set.of(A), false, Set.of()).dispatch(deadline());
    assertThat(fleet(Set.of(), Set.of(), false, Set.of()).dispatch(deadline()).queued()).isZero();
    assertThat(retired()).containsExactly(A + "/us-west-2");
    fleet(Set.of(), Set.of(A), false, Set.of()).dispatch(deadline());
    assertThat(retired()).isEmpty();
  }

  @Test
  void aScopeThatLeavesResolvesItsConditionsAndNoWorkerBringsItBack() {
    var member = new FakeAccount(new Scope(A, "us-west-2"));
    member.cluster("prod").set("Failed", "no");
    Monitor worker = monitor(store, scope -> member);
    worker.work(member.scope, "run", deadline());
    member.hooks.add(operation -> fleet(Set.of(), Set.of(), false, Set.of()).dispatch(deadline()));
    member.quota("vision").set("UpdateFailed", "no");
    assertThat(worker.work(member.scope, "run", deadline()).poll().superseded()).isTrue();
    member.heal();
    assertThat(worker.work(member.scope, "run", deadline()).poll().alerts()).isEmpty();
    poll();
    assertThat(retired()).containsExactly(member.scope.id());
    assertThat(sns.on(Topic.EVENT))
        .hasSize(2)
        .last()
        .extracting(Message::body)
        .asString()
        .contains("\"resolved\"", "\"outcome\":\"unwatched\"");

    fleet(
            new Roster(HOME, Set.of(), Set.of(A), false, Set.of()),
            store,
            null,
            (scopes, deadline) -> {})
        .dispatch(deadline());
    assertThat(worker.work(member.scope, "run", deadline()).poll().alerts())
        .extracting(Alert::state)
        .containsExactly(Alert.State.FIRING, Alert.State.FIRING);
  }

  @Test
  void anInterruptedRetirementIsFinishedLaterAndNotUndoneMeanwhile() {
    var member = new FakeAccount(new Scope(A, "us-west-2"));
    IntStream.range(0, 60)
        .forEach(index -> member.quota("team-" + index).set("UpdateFailed", "no"));
    Monitor worker = monitor(store, scope -> member);
    worker.work(member.scope, "run", deadline());
    Fleet fleet = fleet(Set.of(), Set.of(), false, Set.of());
    MonitorStore slow =
        Intercepted.of(
            MonitorStore.class,
            store,
            (method, arguments, real) -> {
              time.sleep(Duration.ofSeconds(method.equals("commit") ? 100 : 0));
              return real.proceed();
            });
    assertThat(
            fleet(new Roster(HOME, Set.of(), Set.of(), false, Set.of()), slow, null, null)
                .dispatch(deadline())
                .failure())
        .hasMessageContaining("out of time");
    assertThat(worker.work(member.scope, "run", deadline()).poll().alerts()).isEmpty();
    fleet.dispatch(deadline());
    assertThat(store.history(member.scope, Instant.EPOCH, time.now()).alerts()).hasSize(120);
  }

  @Test
  void aScopeFirstStoredJustAfterItLeftIsRetiredByALaterCheck() {
    Fleet fleet = fleet(Set.of(), Set.of(), false, Set.of());
    fleet.dispatch(deadline());
    monitor(store, FakeAccount::new).work(new Scope(A, "us-west-2"), "run", deadline());
    fleet.dispatch(deadline());
    assertThat(retired()).isEmpty();
    time.sleep(Duration.ofMinutes(5));
    fleet.dispatch(deadline());
    assertThat(retired()).hasSize(1);
  }

  @Test
  void aMistypedListOfAccountsRetiresNoneAndStillQueuesThoseKnown() {
    fleet(Set.of(), Set.of(A), false, Set.of()).dispatch(deadline());
    var sent = new ArrayList<Scope>();
    var roster = new Roster(HOME, Set.of(), Set.of(), false, Set.of(), true);
    fleet(roster, store, null, (scopes, deadline) -> sent.addAll(scopes)).dispatch(deadline());
    assertThat(sent).containsExactly(new Scope(A, "us-west-2")).allMatch(roster::admits);
    assertThat(retired()).isEmpty();
  }

  @Test
  void aQueueThatIsDownIsReportedNotThrown() {
    var fleet =
        fleet(
            new Roster(HOME, Set.of("us-east-1"), Set.of(), false, Set.of()),
            store,
            null,
            (scopes, deadline) -> {
              throw new IllegalStateException("SQS is down");
            });
    assertThat(fleet.dispatch(deadline()).failure()).hasMessage("SQS is down");
  }

  @Test
  void theResolutionsOfAScopeThatLeavesHaveTheLatestStatus() {
    var member = new FakeAccount(new Scope(A, "us-west-2"));
    var cluster = member.cluster("prod");
    cluster.set("Failed", "no");
    Monitor worker = monitor(store, scope -> member);
    worker.work(member.scope, "run", deadline());
    cluster.set("Updating", null);
    worker.work(member.scope, "run", deadline());
    fleet(Set.of(), Set.of(), false, Set.of()).dispatch(deadline());
    assertThat(store.history(member.scope, Instant.EPOCH, time.now()).alerts())
        .extracting(alert -> alert.state() + " " + alert.finding().details().get("status"))
        .containsExactlyInAnyOrder("FIRING Failed", "RESOLVED Updating");
  }
}
