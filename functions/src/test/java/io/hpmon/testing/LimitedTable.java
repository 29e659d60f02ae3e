package io.hpmon.testing;

import io.hpmon.model.Text;
import io.hpmon.poll.Store;
import io.hpmon.poll.store.RejectedWrite;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.MemoryTable;
import io.hpmon.poll.table.Table;
import io.hpmon.poll.table.WriteCondition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A table in memory that has DynamoDB's limit on an item's size, and its TTL. */
public final class LimitedTable implements Table {
  public static final int MAX_ITEM_BYTES = 400 * 1024;

  private final MemoryTable table = new MemoryTable();
  private final Set<String> partitions = new TreeSet<>();

  public static int bytes(Item item) {
    int bytes = 0;
    for (var attribute : item.attributes().entrySet()) {
      Object value =
          attribute.getValue() instanceof Item.Data data ? data.encoded() : attribute.getValue();
      bytes +=
          attribute.getKey().length()
              + (value instanceof byte[] packed ? packed.length : Text.bytes(value.toString()));
    }
    return bytes;
  }

  /** What DynamoDB bills for putting the item outside a transaction. */
  public static int writeUnits(Item item) {
    return (bytes(item) + 1023) / 1024;
  }

  /** Deletes what has expired. DynamoDB may do that at once, or days later. */
  public void expire(Instant now) {
    for (Item item : items("")) {
      if (item.attributes().get("expiresAt") instanceof Long expiry
          && expiry < now.getEpochSecond()) {
        table.write(new Write(item.pk(), item.sk(), null, WriteCondition.NONE));
      }
    }
  }

  /** The items of the partitions whose name begins with {@code prefix}. */
  public List<Item> items(String prefix) {
    var items = new ArrayList<Item>();
    partitions.stream()
        .filter(pk -> pk.startsWith(prefix))
        .forEach(pk -> table.query(pk, "", "\uffff", 1).forEach(items::add));
    return items;
  }

  @Override
  public Optional<Item> get(String pk, String sk) {
    return table.get(pk, sk);
  }

  @Override
  public Iterable<Item> query(String pk, String from, String to, int pageSize) {
    return table.query(pk, from, to, pageSize);
  }

  @Override
  public Store.Outcome write(Write write) {
    return transact(List.of(write));
  }

  @Override
  public synchronized Store.Outcome transact(List<Write> writes) {
    for (Write write : writes) {
      if (write.item() != null && bytes(write.item()) > MAX_ITEM_BYTES) {
        throw new RejectedWrite("Item size has exceeded the maximum allowed size", null);
      }
      partitions.add(write.pk());
    }
    return table.transact(writes);
  }
}
