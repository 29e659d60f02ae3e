package io.hpmon.poll;

import io.hpmon.poll.table.MemoryTable;
import io.hpmon.poll.table.TableStore;
import java.time.Duration;

/** The store of dry runs, the demo and {@code hpmon check}. */
public final class MemoryStore extends TableStore {
  public MemoryStore(Duration historyLifetime) {
    super(new MemoryTable(), historyLifetime);
  }
}
