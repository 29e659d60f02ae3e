package io.hpmon.poll.health;

import io.hpmon.Internal;
import io.hpmon.model.health.LookupStatus;
import io.hpmon.poll.read.LookupRunner;
import io.hpmon.poll.store.HealthStore;
import io.hpmon.support.ErrorLog;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Records which lookups are denied, for {@code hpmon doctor}. Only a change is written. */
@Internal
public final class LookupStatusRecorder {
  private final HealthStore store;

  /** The scopes and operations that are noted as denied. Read once, for all scopes. */
  private @Nullable Set<String> denied;

  public LookupStatusRecorder(HealthStore store) {
    this.store = store;
  }

  /** Call it once the lookups' alerts are stored. */
  public synchronized void record(LookupRunner lookups) {
    try {
      for (LookupStatus status : lookups.statuses()) {
        if (denied == null) {
          denied =
              store.lookups().stream()
                  .filter(stored -> stored.denial() != null)
                  .map(LookupStatusRecorder::key)
                  .collect(Collectors.toCollection(HashSet::new));
        }
        if (status.denial() != null ? denied.add(key(status)) : denied.remove(key(status))) {
          store.save(status);
        }
      }
    } catch (RuntimeException e) {
      ErrorLog.log("noting how a lookup went", e);
      denied = null;
    }
  }

  private static String key(LookupStatus status) {
    return status.scope().id() + status.operation();
  }
}
