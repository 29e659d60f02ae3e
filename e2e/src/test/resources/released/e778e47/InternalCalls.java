package io.hpmon.release;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.destination.Destinations;
import io.hpmon.model.Change;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Lapse;
import io.hpmon.model.LedgerPage;
import io.hpmon.model.LookupStatus;
import io.hpmon.model.Opened;
import io.hpmon.model.Received;
import io.hpmon.model.Reservation;
import io.hpmon.model.RouteStatus;
import io.hpmon.model.Scope;
import io.hpmon.model.Teller;
import io.hpmon.poll.Acknowledger;
import io.hpmon.poll.Digests;
import io.hpmon.poll.Notices;
import io.hpmon.poll.SageMaker;
import io.hpmon.poll.Store;
import io.hpmon.testing.FakeTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Every use of {@code @Internal} code by the release guards. Internal code changes between
 * releases, so a release's folder keeps the version of this file that compiles against that
 * release.
 */
final class InternalCalls {
  private static final Destinations DESTINATIONS = Destinations.forRouting(true).withRoutes(true);

  private InternalCalls() {}

  /**
   * Change a class here when it is renamed. The keys must stay, since they say where it is stored.
   */
  static Map<String, Class<?>> storedRecords() {
    return Map.of(
        "reservation", Reservation.class,
        "ledger", LedgerPage.class,
        "event", Received.class,
        "lookups", LookupStatus.class,
        "routes", RouteStatus.class,
        "opened", Opened.class,
        "teller", Teller.class,
        "covered", hiddenClass("io.hpmon.poll.table.Items$Covered"),
        "lapses", hiddenClass("io.hpmon.poll.table.Items$Lapses"));
  }

  /** Stores an event for the next poll, as EventFunction does. */
  static void receive(
      Store store, SageMaker.Connector connector, FakeTime time, ClusterEvent event) {
    assertThat(new Notices(store, DESTINATIONS, connector, time).receive(HOME, event)).isTrue();
  }

  static void acknowledge(Store store, FakeTime time, String key) {
    assertThat(
            new Acknowledger(store, DESTINATIONS, time)
                .acknowledge(HOME, Set.of(key), "tester", "Known"))
        .hasSize(1);
  }

  /** Stores a digest of the alerts that were held back, as DigestFunction does. */
  static void postDigest(Store store, FakeTime time) {
    var digests = new Digests(store, DESTINATIONS, ZoneOffset.UTC, time);
    assertThat(digests.post(HOME, List.of(store.load(HOME)), time.now())).isTrue();
  }

  /** Stores the result of checking the mail subscriptions, as DigestFunction does. */
  static void setSubscriptionConfirmed(Store store, boolean confirmed) {
    String topicArn = "arn:aws:sns:us-west-2:111122223333:alerts";
    var missing = new Lapse("AlertTopic", topicArn, "ops@example.com", true, List.of("critical"));
    store.note(confirmed ? List.of() : List.of(missing));
  }

  /** Reads a scope's ledger, and returns for each page a change that stores it. */
  static List<Change> ledgerPages(Store store, Scope scope, Instant now) {
    return store.pages(now, count -> {}).stream()
        .filter(page -> page.scope().equals(scope))
        .map(page -> new Change("none", 0, null, null, List.of(), List.of(), page))
        .toList();
  }

  private static Class<?> hiddenClass(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(name + " was renamed or moved: change its name here", e);
    }
  }
}
