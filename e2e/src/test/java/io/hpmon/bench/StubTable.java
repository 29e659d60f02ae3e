package io.hpmon.bench;

import io.hpmon.support.Document;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Just enough of DynamoDB to time one writer and count its billed units. Every condition passes.
 * moto is too slow for this, because it copies its table for each item of a transaction.
 */
final class StubTable {
  private final NavigableMap<String, Map<String, Object>> items = new TreeMap<>();
  long readUnits;
  long writeUnits;

  synchronized Map<String, Object> answer(String operation, Document request) {
    switch (operation) {
      case "GetItem" -> {
        Map<String, Object> item = items.get(key(request.child("Key")));
        readUnits += units(bytes(item), 4096);
        return item == null ? Map.of() : Map.of("Item", item);
      }
      case "Query" -> {
        return query(request);
      }
      case "PutItem", "DeleteItem" -> write(request, 1);
      case "TransactWriteItems" ->
          request
              .children("TransactItems")
              .forEach(
                  entry ->
                      write(entry.child(entry.fields().containsKey("Put") ? "Put" : "Delete"), 2));
      case "BatchWriteItem" ->
          request
              .child("RequestItems")
              .fields()
              .keySet()
              .forEach(
                  table ->
                      request
                          .child("RequestItems")
                          .children(table)
                          .forEach(entry -> write(entry.child("DeleteRequest"), 1)));
      default -> throw new IllegalArgumentException("the stub has no " + operation);
    }
    return Map.of();
  }

  /**
   * In each item of the partition that has this attribute, sets it to the time that {@code time}
   * gives for the item's sort key.
   */
  synchronized void rewrite(String partition, String attribute, Function<String, Instant> time) {
    for (Map<String, Object> item : items.subMap(partition + "\0", partition + "\1").values()) {
      item.replace(
          attribute, Map.of("S", time.apply(Document.of(item).child("sk").text("S")).toString()));
    }
  }

  private void write(Document request, int factor) {
    Document item = request.child("Item");
    Map<String, Object> before =
        item.fields().isEmpty()
            ? items.remove(key(request.child("Key")))
            : items.put(key(item), item.fields());
    writeUnits += factor * units(Math.max(bytes(before), bytes(item.fields())), 1024);
  }

  private Map<String, Object> query(Document request) {
    Document values = request.child("ExpressionAttributeValues");
    String partition = values.child(":pk").text("S") + "\0";
    boolean resumed = request.fields().containsKey("ExclusiveStartKey");
    String from =
        resumed
            ? key(request.child("ExclusiveStartKey"))
            : partition + values.child(":from").text("S");
    var page = new ArrayList<Map<String, Object>>();
    long bytes = 0;
    boolean full = false;
    for (Iterator<Map<String, Object>> range =
            items
                .subMap(from, !resumed, partition + values.child(":to").text("S"), true)
                .values()
                .iterator();
        range.hasNext() && !full; ) {
      page.add(range.next());
      bytes += bytes(page.get(page.size() - 1));
      full = page.size() == request.integer("Limit") || bytes >= 1024 * 1024;
    }
    readUnits += units(bytes, 4096);
    Map<String, Object> last = full ? page.get(page.size() - 1) : null;
    return last == null
        ? Map.of("Items", page)
        : Map.of(
            "Items", page, "LastEvaluatedKey", Map.of("pk", last.get("pk"), "sk", last.get("sk")));
  }

  private static String key(Document item) {
    return item.child("pk").text("S") + "\0" + item.child("sk").text("S");
  }

  private static long bytes(Map<String, Object> item) {
    return item == null
        ? 0
        : item.entrySet().stream()
            .mapToLong(
                field ->
                    field.getKey().length()
                        + ((Map<?, ?>) field.getValue())
                            .values()
                            .iterator()
                            .next()
                            .toString()
                            .length())
            .sum();
  }

  private static long units(long bytes, int unit) {
    return Math.max(1, (bytes + unit - 1) / unit);
  }
}
