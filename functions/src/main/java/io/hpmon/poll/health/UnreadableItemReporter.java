package io.hpmon.poll.health;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Silence;
import io.hpmon.model.health.UnreadableItem;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.review.Draft;
import io.hpmon.rules.monitor.ItemUnreadable;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Reports each item that the store could not read, once. */
@Internal
public final class UnreadableItemReporter {
  /** What reporting may take from an invocation. */
  private static final Duration LIMIT = Duration.ofSeconds(5);

  private static final int AT_ONCE = 8;

  private final MonitorStore store;
  private final Routing routing;
  private final ZoneId zone;
  private final Tasks tasks;

  public UnreadableItemReporter(MonitorStore store, Routing routing, ZoneId zone, Tasks tasks) {
    this.store = store;
    this.routing = routing;
    this.zone = zone;
    this.tasks = tasks;
  }

  /** Reports all that the store has passed over, for the next delivery to send. */
  public void report(Scope scope, Deadline deadline) {
    List<UnreadableItem> items = store.unreadableItems();
    if (!items.isEmpty()) {
      report(items, scope, store.silences(), deadline);
    }
  }

  /**
   * Returns the notices that it stored. What it has no time for, or fails at, waits for a later
   * poll.
   */
  public List<Alert> report(
      List<UnreadableItem> items, Scope scope, List<Silence> silences, Deadline latest) {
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
      UnreadableItem item, Scope scope, List<Silence> silences, Instant now) {
    Finding finding = Draft.of(new ItemUnreadable(scope, item), scope, now, zone);
    Alert notice =
        Alert.notice(scope, now, finding, "", Silence.anyCovers(silences, scope, finding, now))
            .inMonitorIncident();
    try {
      return store.setAside(item, notice, Envelope.ofNotice(notice, routing))
          ? Optional.of(notice)
          : Optional.empty();
    } catch (RuntimeException e) {
      ErrorLog.log("setting aside the item " + item.pk() + " " + item.sk(), e);
      return Optional.empty();
    }
  }
}
