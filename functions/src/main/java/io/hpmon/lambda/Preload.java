package io.hpmon.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.support.Json;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import software.amazon.awssdk.protocols.query.unmarshall.XmlDomParser;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemResponse;
import software.amazon.awssdk.services.dynamodb.model.ConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemResponse;
import software.amazon.awssdk.services.dynamodb.model.Put;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.PutItemResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsResponse;
import software.amazon.awssdk.services.sns.model.PublishRequest;
import software.amazon.awssdk.services.sns.model.PublishResponse;

/**
 * Loads the classes that are slow at their first use, so that another thread can do this while the
 * first poll waits for AWS. Nothing is sent, and a class that is missing here only loads later.
 */
final class Preload {
  private record Sample(List<String> names) {}

  private Preload() {}

  /** Makes an unused object of each class, in the order in which a poll needs them. */
  static List<Object> pollClasses() {
    return List.of(
        Json.read(Sample.class, Json.write(new Sample(List.of("name")))),
        // The table's keys have formatted numbers, and the SDK gives each transaction a UUID.
        String.format(Locale.ROOT, "%03d", 0),
        UUID.randomUUID(),
        TransactWriteItemsRequest.builder().build(),
        TransactWriteItem.builder().build(),
        Put.builder().build(),
        TransactWriteItemsResponse.builder().build(),
        PutItemRequest.builder().build(),
        PutItemResponse.builder().build(),
        PublishRequest.builder().build(),
        PublishResponse.builder().build(),
        // SNS replies in XML.
        XmlDomParser.parse(new ByteArrayInputStream("<reply/>".getBytes(UTF_8))),
        BatchWriteItemRequest.builder().build(),
        BatchWriteItemResponse.builder().build(),
        ConsumedCapacity.builder().build(),
        DeleteItemRequest.builder().build(),
        DeleteItemResponse.builder().build());
  }
}
