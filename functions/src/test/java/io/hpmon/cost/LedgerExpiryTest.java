package io.hpmon.cost;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Scope;
import io.hpmon.poll.TableUpkeep;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.TableStore;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

/** Ledger pages live until HistoryDays, here 30, after their plan's final end. */
class LedgerExpiryTest extends Harness {
  private final MonitorStore shortLived = new TableStore(table, Duration.ofDays(30));

  /** Polls daily. The count in use changes each day, so that pages fill and close. */
  private void pollUntil(int day, IntConsumer inUse) {
    while (time.now().isBefore(FakeTime.at(day + "d"))) {
      inUse.accept((int) Duration.between(FakeTime.START, time.now()).toDays() % 2);
      lead(monitor(shortLived, scope -> account)).requireSuccess();
      time.sleep(Duration.ofDays(1));
      table.expire(time.now());
    }
  }

  private Charge firstFourWeeks() {
    return shortLived
        .ledger(List.of(store.load(HOME)), time.now(), pages -> {})
        .plans()
        .get(0)
        .over(FakeTime.START, FakeTime.at("28d"));
  }

  private List<Object> expiries() {
    return table.items("ledger").stream()
        .map(item -> item.attributes().get("expiresAt"))
        .distinct()
        .toList();
  }

  @Test
  void eachExtensionRenewsThePagesThatAreFull() {
    var plan = account.plan("llm", "0", "40d");
    pollUntil(35, count -> plan.inUse = count);
    Charge before = firstFourWeeks();
    for (int day : List.of(100, 200)) {
      plan.extend(90, "1000", "Scheduled");
      pollUntil(day, count -> plan.inUse = count);
      assertThat(firstFourWeeks()).isEqualTo(before);
    }
    assertThat(before.unknown()).isZero();
    assertThat(expiries()).containsExactly(FakeTime.at("250d").getEpochSecond());
  }

  @Test
  void pagesThatAnEarlierReleaseLeftWithTheOldEndAreRenewedAtTheFirstPoll() {
    var plan = account.plan("llm", "0", "130d");
    pollUntil(65, count -> plan.inUse = count);
    Item first = table.items("ledger").get(0);
    var old = new HashMap<>(first.attributes());
    old.put("expiresAt", FakeTime.at("70d").getEpochSecond());
    plant(first.pk(), first.sk(), old);
    new TableUpkeep(shortLived, true, null, time.now()).run(store.head(HOME), "run", deadline());
    assertThat(expiries()).containsExactly(FakeTime.at("160d").getEpochSecond());
  }

  @Test
  void thePagesOfAnAccountThatLeftLastAsLongAsThoseOfOneThatSawAnExtension() {
    var plan = account.plan("llm", "0", "40d");
    var other = new FakeAccount(new Scope("999988887777", HOME.region()));
    other.resources.add(plan);
    for (int inUse : List.of(1, 2)) {
      plan.inUse = inUse;
      monitor(shortLived, scope -> other).work(other.scope, "run", deadline()).requireSuccess();
      time.sleep(Duration.ofDays(1));
    }
    plan.extend(90, "1000", "Scheduled");
    pollUntil(5, count -> plan.inUse = count);
    new TableUpkeep(shortLived, true, null, time.now()).run(store.head(HOME), "run", deadline());
    assertThat(table.items("ledger")).hasSize(2);
    assertThat(expiries()).containsExactly(FakeTime.at("160d").getEpochSecond());
  }

  @Test
  void theExpiryOfAReservationWithoutAnEndBeginsWhenItEnds() {
    var reservation = account.reservation("smcr-1", "0", null);
    pollUntil(90, count -> reservation.inUse = count);
    assertThat(firstFourWeeks().unknown()).isZero();
    account.remove(reservation);
    pollUntil(91, count -> {});
    assertThat(expiries()).containsExactly(FakeTime.at("120d").getEpochSecond());
  }
}
