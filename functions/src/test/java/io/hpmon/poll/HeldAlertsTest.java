package io.hpmon.poll;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Alert;
import io.hpmon.model.Severity;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.table.Item;
import io.hpmon.testing.CountingTable;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Samples;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is held for the digest has a way out. */
class HeldAlertsTest extends Harness {
  private int held;

  private void hold(int count) {
    for (int index = 0; index < count; index++) {
      Alert alert = Samples.firing("quota-" + held++, Severity.INFO);
      store.post(
          alert, List.of(new Envelope(Lane.HELD, "%06d".formatted(held), alert)), Instant.EPOCH);
    }
  }

  private void post(MonitorStore to) {
    time.sleep(Duration.ofDays(1));
    assertThat(
            new DigestWriter(to, routing(), ZoneOffset.UTC, time).post(HOME, List.of(), time.now()))
        .isTrue();
  }

  @Test
  void aDigestReadsOnlyWhatItCovers() {
    hold(DigestWriter.MOST + 2000);
    for (int covers : List.of(DigestWriter.MOST, 2000, 0)) {
      var counting = new CountingTable(table);
      MonitorStore function = counting.store();
      post(function);
      function.dropCovered();
      assertThat(counting.itemsRead).isEqualTo(covers);
    }
    assertThat(table.items("held")).extracting(Item::sk).containsExactly("!covered");
  }

  @Test
  void afterACrashTheNextDigestDeletesWhatWasCoveredAndReadsNoFurther() {
    hold(10);
    post(new CountingTable(table).store());
    hold(50);
    var counting = new CountingTable(table);
    counting.store().dropCovered();
    assertThat(counting.itemsRead).isEqualTo(10);
    assertThat(store.waiting(Lane.HELD, null, 100)).hasSize(50);
  }

  @Test
  void withTheDigestOffAnAcknowledgementWaitsForNothing() {
    environment.put("DIGEST_SCHEDULE", "off");
    account.policy("research").set("CreateFailed", "no");
    poll();
    acknowledge(null);
    assertThat(pollAfter("13h")).containsExactly("scheduler-config.failed reminder");
    assertThat(table.items("held")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatWasHeldIsDroppedOnlyOnceTheDigestIsOff(boolean digest) {
    post(store);
    hold(1200);
    new TableUpkeep(store, digest, null, time.now()).run(store.head(HOME), "run", deadline());
    assertThat(table.items("held")).hasSize(digest ? 1201 : 0);
  }
}
