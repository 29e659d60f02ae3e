package io.hpmon.poll;

import java.time.Duration;

class MemoryStoreTest extends StoreContract {
  @Override
  protected Store emptyStore() {
    return new MemoryStore(Duration.ofDays(400));
  }
}
