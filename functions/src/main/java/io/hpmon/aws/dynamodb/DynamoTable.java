package io.hpmon.aws.dynamodb;

import io.hpmon.Internal;
import io.hpmon.aws.Errors;
import io.hpmon.poll.Store.Outcome;
import io.hpmon.poll.store.RejectedWrite;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.Table;
import io.hpmon.support.ErrorLog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.CancellationReason;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.Delete;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.Put;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.TransactionConflictException;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** The table's operations as DynamoDB calls. */
@Internal
public record DynamoTable(Supplier<DynamoDbClient> client, String name) implements Table {

  @Override
  public Optional<Item> get(String pk, String sk) {
    var key = Attributes.key(pk, sk);
    var reply = client.get().getItem(get -> get.tableName(name).key(key).consistentRead(true));
    return reply.item().isEmpty() ? Optional.empty() : Optional.of(Attributes.item(reply.item()));
  }

  @Override
  public Iterable<Item> query(String pk, String from, String to, int pageSize) {
    var request =
        QueryRequest.builder()
            .tableName(name)
            .keyConditionExpression("pk = :pk AND sk BETWEEN :from AND :to")
            .expressionAttributeValues(Attributes.of(Map.of(":pk", pk, ":from", from, ":to", to)))
            .consistentRead(true)
            .limit(pageSize)
            .build();
    return () ->
        client.get().queryPaginator(request).items().stream().map(Attributes::item).iterator();
  }

  @Override
  public Outcome write(Write write) {
    var condition = new ConditionExpression(write.condition());
    Item item = write.item();
    if (item == null) {
      var delete =
          DeleteItemRequest.builder()
              .tableName(name)
              .key(Attributes.key(write.pk(), write.sk()))
              .conditionExpression(condition.text())
              .expressionAttributeNames(condition.names())
              .expressionAttributeValues(condition.values());
      return outcome(() -> client.get().deleteItem(delete.build()));
    }
    var put =
        PutItemRequest.builder()
            .tableName(name)
            .item(Attributes.of(item.attributes()))
            .conditionExpression(condition.text())
            .expressionAttributeNames(condition.names())
            .expressionAttributeValues(condition.values());
    return outcome(() -> client.get().putItem(put.build()));
  }

  /** The SDK adds an idempotency token, so a retry after a lost reply writes nothing twice. */
  @Override
  public Outcome transact(List<Write> writes) {
    List<TransactWriteItem> items = writes.stream().map(this::sdkWrite).toList();
    return outcome(() -> client.get().transactWriteItems(request -> request.transactItems(items)));
  }

  @Override
  public Outcome deleteEach(List<Write> deletes) {
    List<WriteRequest> requests =
        deletes.stream()
            .map(delete -> Attributes.key(delete.pk(), delete.sk()))
            .map(key -> WriteRequest.builder().deleteRequest(delete -> delete.key(key)).build())
            .toList();
    var reply = client.get().batchWriteItem(batch -> batch.requestItems(Map.of(name, requests)));
    return reply.unprocessedItems().isEmpty() ? Outcome.STORED : Outcome.BUSY;
  }

  private TransactWriteItem sdkWrite(Write write) {
    var condition = new ConditionExpression(write.condition());
    Item item = write.item();
    if (item == null) {
      var delete =
          Delete.builder()
              .tableName(name)
              .key(Attributes.key(write.pk(), write.sk()))
              .conditionExpression(condition.text())
              .expressionAttributeNames(condition.names())
              .expressionAttributeValues(condition.values());
      return TransactWriteItem.builder().delete(delete.build()).build();
    }
    var put =
        Put.builder()
            .tableName(name)
            .item(Attributes.of(item.attributes()))
            .conditionExpression(condition.text())
            .expressionAttributeNames(condition.names())
            .expressionAttributeValues(condition.values());
    return TransactWriteItem.builder().put(put.build()).build();
  }

  private static Outcome outcome(Runnable write) {
    try {
      write.run();
      return Outcome.STORED;
    } catch (DynamoDbException e) {
      List<String> codes =
          e instanceof TransactionCanceledException cancelled
              ? cancelled.cancellationReasons().stream().map(CancellationReason::code).toList()
              : List.of(Errors.code(e));
      if (codes.contains("ValidationError") || codes.contains("ValidationException")) {
        throw new RejectedWrite(Errors.describe(e), e);
      }
      boolean superseded =
          e instanceof ConditionalCheckFailedException || codes.contains("ConditionalCheckFailed");
      if (!superseded
          && !(e instanceof TransactionConflictException
              || e instanceof TransactionCanceledException)) {
        throw e;
      }
      ErrorLog.log("writing to the table beside another run", e);
      return superseded ? Outcome.SUPERSEDED : Outcome.BUSY;
    }
  }
}
