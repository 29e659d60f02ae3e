package io.hpmon.poll;

import io.hpmon.poll.store.MonitorStore;
import java.time.Duration;

class MemoryStoreTest extends StoreContract {
  @Override
  protected MonitorStore emptyStore() {
    return new MemoryStore(Duration.ofDays(400));
  }
}
