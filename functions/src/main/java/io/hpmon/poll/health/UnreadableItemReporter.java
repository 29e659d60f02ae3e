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
public record UnreadableItemReporter(
    MonitorStore store, Routing routing, ZoneId zone, Tasks tasks) {
  /** The most time that reporting may take from an invocation. */
  private static final Duration LIMIT = Duration.ofSeconds(5);

  private static final int AT_ONCE = 8;

  /** Stores a notice for each unreadable item, for the next delivery to send. */
  public void report(Scope scope, Deadline deadline) {
    List<UnreadableItem> items = store.unreadableItems();
    if (!items.isEmpty()) {
      report(items, scope, store.silences(), deadline);
    }
  }

  /** Returns the stored notices. After an error or the deadline, an item waits for a later poll. */
  public List<Alert> report(
      List<UnreadableItem> items, Scope scope, List<Silence> silences, Deadline deadline) {
    Deadline limit = deadline.within(LIMIT);
    return tasks.map(items, AT_ONCE, item -> report(item, scope, silences, limit)).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Alert> report(
      UnreadableItem item, Scope scope, List<Silence> silences, Deadline deadline) {
    if (deadline.passed()) {
      return Optional.empty();
    }
    Instant now = deadline.time().now();
    Finding finding = Draft.of(new ItemUnreadable(scope, item), scope, now, zone);
    boolean silenced = Silence.anyCovers(silences, scope, finding, now);
    Alert notice = Alert.notice(scope, now, finding, "", silenced).inMonitorIncident();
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
