package io.hpmon.e2e;

import io.hpmon.aws.DynamoStore;
import io.hpmon.poll.StoreContract;
import io.hpmon.poll.store.MonitorStore;
import java.time.Duration;

class DynamoStoreIT extends StoreContract {
  @Override
  protected MonitorStore emptyStore() {
    return new DynamoStore(() -> Moto.DYNAMO_DB, Moto.createTable(), Duration.ofDays(400));
  }
}
