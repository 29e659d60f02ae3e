package io.hpmon.poll.fleet;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.Topic;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.lambda.Settings;
import io.hpmon.model.Scope;
import io.hpmon.model.health.StackStatus;
import io.hpmon.poll.Fleet;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Poll;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.Roster;
import io.hpmon.support.Deadline;
import io.hpmon.support.Json;
import io.hpmon.support.Tasks;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Checks the slower polling of empty scopes, and account names, through the real fleet and workers.
 */
class EmptyScopeScheduleTest extends Harness {
  private static final EmptyScopeSchedule SCHEDULE = new EmptyScopeSchedule(Duration.ofMinutes(15));

  private final List<String> members =
      LongStream.range(0, 60).mapToObj(index -> String.valueOf(200_000_000_000L + index)).toList();
  private final Map<Scope, FakeAccount> accounts = new HashMap<>();
  private final List<ScopeBatch> batches = new ArrayList<>();
  private final Map<String, String> workersNames = new HashMap<>();
  private final Routing routing = new Routing(false, false);
  private final Monitor worker =
      new Monitor(
          new Poll(
              store,
              this::member,
              new Poll.Setup(
                  new Settings(Map.of()).thresholds(),
                  routing,
                  () -> StackStatus.NONE,
                  false,
                  false,
                  SCHEDULE,
                  workersNames),
              time,
              Tasks.SERIAL),
          new Courier(
              store,
              store,
              Destinations.of(sns, routing, ZoneOffset.UTC, time),
              Tasks.SERIAL,
              null));
  private final Fleet fleet =
      new Fleet(
          new Roster(HOME, Set.of(), Set.of(), true, Set.of()),
          (token, timeout) ->
              new Fleet.Directory.Page(members, null, Map.of(members.get(0), "ML\nresearch")),
          new Fleet.ScopeQueue() {
            @Override
            public void send(List<Scope> scopes, Deadline deadline) {
              throw new AssertionError();
            }

            @Override
            public void sendBatches(List<ScopeBatch> sent, Deadline deadline) {
              sent.forEach(batch -> batches.add(ScopeBatch.parse(batch.text())));
            }
          },
          new ScopeRetirement(store, routing, ZoneOffset.UTC, false),
          SCHEDULE,
          new HashMap<>());

  private FakeAccount member(Scope scope) {
    return accounts.computeIfAbsent(scope, FakeAccount::new);
  }

  private Scope scope(int index) {
    return new Scope(members.get(index), HOME.region());
  }

  private List<Scope> polledAfter(String length) {
    Instant now = time.now().plus(FakeTime.span(length));
    time.set(now);
    batches.clear();
    fleet.dispatch(deadline());
    batches.forEach(batch -> workersNames.putAll(batch.accountNames()));
    List<Scope> scopes = batches.stream().flatMap(batch -> batch.scopes().stream()).toList();
    for (Scope scope : scopes) {
      worker.work(scope, "run", deadline()).requireSuccess();
      time.set(now);
    }
    return scopes;
  }

  private List<Scope> quarterOfAnHour() {
    return IntStream.range(0, 15)
        .mapToObj(minute -> polledAfter("1m"))
        .flatMap(List::stream)
        .toList();
  }

  @Test
  void afterADayAScopeWithNothingLiveIsPolledOnceAQuarterHourAndIsNotOverdue() {
    member(scope(0)).cluster("prod");
    member(scope(1)).reservation("smcr-1", "-1d", null);
    member(scope(2)).plan("next", "9d", "20d");
    member(scope(3)).plan("over", "-9d", "-1d");
    member(scope(3)).quota("gone").status = "Deleted";
    member(scope(4)).fail("List.*", ReadException.Cause.UNSUPPORTED);
    member(scope(5)).fail("ListClusters", ReadException.Cause.DENIED);
    polledAfter("0");
    polledAfter("23h");
    assertThat(polledAfter("1h")).hasSize(60);
    var polled = new ArrayList<Scope>();
    for (int minute = 0; minute < 15; minute++) {
      polled.addAll(polledAfter("1m"));
      assertThat(batches.stream().mapToInt(batch -> batch.scopes().size()).sum())
          .isLessThan(4 + 10);
      assertThat(batches).hasSizeLessThanOrEqualTo(4 + 1);
      assertThat(store.scopes()).noneMatch(head -> head.overdue(time.now().plusSeconds(300)));
    }
    assertThat(IntStream.range(0, 7).map(index -> Collections.frequency(polled, scope(index))))
        .containsExactly(15, 15, 15, 1, 1, 15, 1);
    assertThat(store.head(scope(6)).overdue(time.now().plusSeconds(1801))).isTrue();
  }

  @Test
  void aNewResourceRestoresNormalPollingAndAFailedReadDoesSoOnlyWhileItLasts() {
    polledAfter("0");
    polledAfter("1d");
    member(scope(1)).cluster("new");
    member(scope(2)).fail("ListClusters", ReadException.Cause.FAILED);
    quarterOfAnHour();
    member(scope(2)).heal();
    assertThat(polledAfter("1m")).contains(scope(1), scope(2));
    List<Scope> polled = quarterOfAnHour();
    assertThat(
            List.of(
                Collections.frequency(polled, scope(1)), Collections.frequency(polled, scope(2))))
        .containsExactly(15, 1);
  }

  @Test
  void anAlertNamesItsAccountBesideItsId() {
    member(scope(0)).policy("research").set("CreateFailed", "no");
    polledAfter("0");
    poll();
    assertThat(sns.on(Topic.MAIL).get(0).body())
        .contains("account 200000000000 (ML research), us-west-2");
    assertThat(Json.parse(sns.on(Topic.EVENT).get(0).body()).child("data").text("accountName"))
        .isEqualTo("ML research");
  }
}
