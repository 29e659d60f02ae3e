package io.hpmon.e2e;

import io.hpmon.aws.DynamoStore;
import io.hpmon.poll.Store;
import io.hpmon.poll.StoreContract;
import java.time.Duration;

class DynamoStoreIT extends StoreContract {
  @Override
  protected Store emptyStore() {
    return new DynamoStore(() -> Moto.DYNAMO_DB, Moto.createTable(), Duration.ofDays(400));
  }
}
