package io.hpmon.aws;

import io.hpmon.aws.dynamodb.DynamoTable;
import io.hpmon.poll.table.TableStore;
import java.time.Duration;
import java.util.function.Supplier;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The store, in one DynamoDB table. */
public final class DynamoStore extends TableStore {
  public DynamoStore(Supplier<DynamoDbClient> client, String tableName, Duration historyLifetime) {
    super(new DynamoTable(client, tableName), historyLifetime);
  }
}
