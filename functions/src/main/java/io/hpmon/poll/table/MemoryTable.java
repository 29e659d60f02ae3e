package io.hpmon.poll.table;

import io.hpmon.Internal;
import io.hpmon.poll.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** A table in memory. */
@Internal
public final class MemoryTable implements Table {
  private final Map<String, NavigableMap<String, Item>> partitions = new HashMap<>();

  @Override
  public synchronized Optional<Item> get(String pk, String sk) {
    return Optional.ofNullable(partition(pk).get(sk));
  }

  @Override
  public synchronized Iterable<Item> query(String pk, String from, String to, int pageSize) {
    return List.copyOf(partition(pk).subMap(from, true, to, true).values());
  }

  @Override
  public Store.Outcome write(Write write) {
    return transact(List.of(write));
  }

  @Override
  public synchronized Store.Outcome transact(List<Write> writes) {
    for (Write write : writes) {
      Optional<Item> stored = get(write.pk(), write.sk());
      if (!write.condition().holds(stored.map(Item::attributes).orElse(Map.of()))) {
        return Store.Outcome.SUPERSEDED;
      }
    }
    writes.forEach(
        write -> partition(write.pk()).compute(write.sk(), (sk, before) -> write.item()));
    return Store.Outcome.STORED;
  }

  private NavigableMap<String, Item> partition(String pk) {
    return partitions.computeIfAbsent(pk, unused -> new TreeMap<>());
  }
}
