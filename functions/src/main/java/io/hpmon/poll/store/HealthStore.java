package io.hpmon.poll.store;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.model.health.LookupStatus;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.model.health.UnreadableItem;
import io.hpmon.poll.Store;
import java.util.List;

/** What the monitor knows of its own faults. */
@Internal
public interface HealthStore {
  void save(LookupStatus status);

  /** Replaces the missing subscriptions that {@link Store#glance} returns. */
  void save(List<MissingSubscription> missing);

  /** The last status of each lookup that was ever denied in a scope. */
  List<LookupStatus> lookups();

  /** The items that this store could not read, and has not set aside yet. */
  List<UnreadableItem> unreadableItems();

  /**
   * Stores a copy of the item together with the notice, and frees the item's key if polls need that
   * key. False if the item was reported before.
   */
  boolean setAside(UnreadableItem item, Alert notice, List<Envelope> envelopes);
}
