package io.hpmon.poll;

import io.hpmon.model.LookupStatus;
import io.hpmon.poll.read.Lookups;
import io.hpmon.support.Caught;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Tells {@code hpmon doctor} which lookups are denied, at no cost while that stays the same. */
final class LookupNotes {
  private final Store store;

  /** By scope and operation, whether this process last noted a denial. */
  private final Map<String, Boolean> denied = new ConcurrentHashMap<>();

  LookupNotes(Store store) {
    this.store = store;
  }

  /** Call it once the lookups' alerts are stored. */
  void record(Lookups lookups) {
    try {
      for (LookupStatus status : lookups.statuses()) {
        String key = status.scope().id() + status.operation();
        if (!Objects.equals(denied.get(key), status.denial() != null)) {
          store.note(status);
          denied.put(key, status.denial() != null);
        }
      }
    } catch (RuntimeException e) {
      Caught.log("noting how a lookup went", e);
    }
  }
}
