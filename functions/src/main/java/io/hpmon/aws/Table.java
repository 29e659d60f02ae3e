package io.hpmon.aws;

import io.hpmon.poll.Store.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.CancellationReason;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.TransactionConflictException;

/** The DynamoDB calls that the store is made of. All reads are strongly consistent. */
final class Table {
  /** A condition expression; the SDK wants null, not an empty map, where there are no values. */
  record Condition(
      @Nullable String expression,
      @Nullable Map<String, String> names,
      @Nullable Map<String, AttributeValue> values) {
    static final Condition NONE = new Condition(null, null, null);

    /** The item's counter is {@code expected}; 0 stands for no item. */
    static Condition counter(String attribute, long expected) {
      return expected == 0
          ? new Condition("attribute_not_exists(pk)", null, null)
          : new Condition(
              "#counter = :expected",
              Map.of("#counter", attribute),
              Map.of(":expected", Item.value(expected)));
    }
  }

  private final Supplier<DynamoDbClient> client;
  private final String name;

  Table(Supplier<DynamoDbClient> client, String name) {
    this.client = client;
    this.name = name;
  }

  Optional<Item> get(String pk, String sk) {
    var reply =
        client
            .get()
            .getItem(request -> request.tableName(name).key(Item.key(pk, sk)).consistentRead(true));
    return reply.hasItem() && !reply.item().isEmpty()
        ? Optional.of(Item.stored(reply.item()))
        : Optional.empty();
  }

  /** Passes items to {@code more} in key order, until it returns false or the range ends. */
  void query(String pk, String from, String to, int pageSize, Predicate<Item> more) {
    var request =
        QueryRequest.builder()
            .tableName(name)
            .keyConditionExpression("pk = :pk AND sk BETWEEN :from AND :to")
            .expressionAttributeValues(
                Map.of(
                    ":pk",
                    AttributeValue.fromS(pk),
                    ":from",
                    AttributeValue.fromS(from),
                    ":to",
                    AttributeValue.fromS(to)))
            .consistentRead(true)
            .limit(pageSize);
    while (true) {
      var page = client.get().query(request.build());
      if (!page.items().stream().map(Item::stored).allMatch(more)
          || page.lastEvaluatedKey().isEmpty()) {
        return;
      }
      request.exclusiveStartKey(page.lastEvaluatedKey());
    }
  }

  Outcome put(Item item, Condition condition) {
    return outcome(
        () ->
            client
                .get()
                .putItem(
                    request ->
                        request
                            .tableName(name)
                            .item(item.attributes())
                            .conditionExpression(condition.expression())
                            .expressionAttributeNames(condition.names())
                            .expressionAttributeValues(condition.values())));
  }

  Outcome delete(String pk, String sk, Condition condition) {
    return outcome(
        () ->
            client
                .get()
                .deleteItem(
                    request ->
                        request
                            .tableName(name)
                            .key(Item.key(pk, sk))
                            .conditionExpression(condition.expression())
                            .expressionAttributeNames(condition.names())
                            .expressionAttributeValues(condition.values())));
  }

  /** Sets a boolean attribute on an item that exists. */
  Outcome flag(String pk, String sk, String attribute) {
    return outcome(
        () ->
            client
                .get()
                .updateItem(
                    request ->
                        request
                            .tableName(name)
                            .key(Item.key(pk, sk))
                            .updateExpression("SET #flag = :set")
                            .conditionExpression("attribute_exists(pk)")
                            .expressionAttributeNames(Map.of("#flag", attribute))
                            .expressionAttributeValues(
                                Map.of(":set", AttributeValue.fromBool(true)))));
  }

  TransactWriteItem putting(Item item, Condition condition) {
    return TransactWriteItem.builder()
        .put(
            put ->
                put.tableName(name)
                    .item(item.attributes())
                    .conditionExpression(condition.expression())
                    .expressionAttributeNames(condition.names())
                    .expressionAttributeValues(condition.values()))
        .build();
  }

  TransactWriteItem deleting(String pk, String sk) {
    return TransactWriteItem.builder()
        .delete(delete -> delete.tableName(name).key(Item.key(pk, sk)))
        .build();
  }

  /**
   * The SDK gives the request a token, so that its retry after a lost reply writes nothing twice.
   */
  Outcome transact(List<TransactWriteItem> writes) {
    return outcome(() -> client.get().transactWriteItems(request -> request.transactItems(writes)));
  }

  private static Outcome outcome(Runnable write) {
    try {
      write.run();
      return Outcome.STORED;
    } catch (ConditionalCheckFailedException e) {
      return Outcome.SUPERSEDED;
    } catch (TransactionConflictException e) {
      return Outcome.BUSY;
    } catch (TransactionCanceledException e) {
      List<String> codes = e.cancellationReasons().stream().map(CancellationReason::code).toList();
      if (codes.contains("ValidationError")) {
        throw e;
      }
      return codes.contains("ConditionalCheckFailed") ? Outcome.SUPERSEDED : Outcome.BUSY;
    }
  }
}
