package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Silence;
import io.hpmon.model.Unreadable;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.monitor.UnreadableItem;
import io.hpmon.support.Caught;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Reports each item that the store could not read, once. */
@Internal
public final class Quarantine {
  /** What reporting may take from an invocation. */
  private static final Duration LIMIT = Duration.ofSeconds(5);

  private static final int AT_ONCE = 8;

  private final MonitorStore store;
  private final Routing routing;
  private final ZoneId zone;
  private final Tasks tasks;

  public Quarantine(MonitorStore store, Routing routing, ZoneId zone, Tasks tasks) {
    this.store = store;
    this.routing = routing;
    this.zone = zone;
    this.tasks = tasks;
  }

  /** Reports all that the store has passed over, for the next delivery to send. */
  public void report(Scope scope, Deadline deadline) {
    List<Unreadable> items = store.passedOver();
    if (!items.isEmpty()) {
      report(items, scope, store.silences(), deadline);
    }
  }

  /**
   * Returns the notices that it stored. What it has no time for, or fails at, waits for a later
   * poll.
   */
  List<Alert> report(List<Unreadable> items, Scope scope, List<Silence> silences, Deadline latest) {
    Deadline deadline = latest.within(LIMIT);
    return tasks
        .map(
            items,
            AT_ONCE,
            item ->
                deadline.passed()
                    ? Optional.<Alert>empty()
                    : report(item, scope, silences, deadline.time().now()))
        .stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Alert> report(
      Unreadable item, Scope scope, List<Silence> silences, Instant now) {
    Finding finding = Draft.of(new UnreadableItem(scope, item), scope, now, zone);
    Alert notice =
        Alert.notice(scope, now, finding, "", Silence.anyCovers(silences, scope, finding, now))
            .ofTheMonitor();
    try {
      return store.setAside(item, notice, Envelope.ofNotice(notice, routing))
          ? Optional.of(notice)
          : Optional.empty();
    } catch (RuntimeException e) {
      Caught.log("setting aside the item " + item.pk() + " " + item.sk(), e);
      return Optional.empty();
    }
  }
}
