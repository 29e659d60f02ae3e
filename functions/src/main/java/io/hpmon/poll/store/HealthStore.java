package io.hpmon.poll.store;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.model.Lapse;
import io.hpmon.model.LookupStatus;
import io.hpmon.model.Unreadable;
import io.hpmon.poll.Store;
import java.util.List;

/** What the monitor knows of its own faults. */
@Internal
public interface HealthStore {
  void note(LookupStatus status);

  /** Replaces the missing subscriptions that {@link Store#glance} returns. */
  void note(List<Lapse> lapses);

  /** The last status of each lookup that was ever denied in a scope. */
  List<LookupStatus> lookups();

  /** The items that this store could not read, and has not set aside yet. */
  List<Unreadable> passedOver();

  /**
   * Copies the item, stores the notice with the copy, and frees the item's key if that is needed
   * again. False if it had been reported before.
   */
  boolean setAside(Unreadable item, Alert notice, List<Envelope> envelopes);
}
