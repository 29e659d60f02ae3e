package io.hpmon.poll;

import io.hpmon.model.LookupStatus;
import io.hpmon.poll.read.Lookups;
import io.hpmon.poll.store.HealthStore;
import io.hpmon.support.Caught;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells {@code hpmon doctor} which lookups are denied, at no cost while that stays the same. */
final class LookupNotes {
  private final HealthStore store;

  /** The scopes and operations that are noted as denied. Read once, for all scopes. */
  private @Nullable Set<String> denied;

  LookupNotes(HealthStore store) {
    this.store = store;
  }

  /** Call it once the lookups' alerts are stored. */
  synchronized void record(Lookups lookups) {
    try {
      for (LookupStatus status : lookups.statuses()) {
        if (denied == null) {
          denied =
              store.lookups().stream()
                  .filter(one -> one.denial() != null)
                  .map(LookupNotes::key)
                  .collect(Collectors.toCollection(HashSet::new));
        }
        if (status.denial() != null ? denied.add(key(status)) : denied.remove(key(status))) {
          store.note(status);
        }
      }
    } catch (RuntimeException e) {
      Caught.log("noting how a lookup went", e);
      denied = null;
    }
  }

  private static String key(LookupStatus status) {
    return status.scope().id() + status.operation();
  }
}
