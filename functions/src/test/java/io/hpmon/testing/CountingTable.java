package io.hpmon.testing;

import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.Table;
import io.hpmon.poll.table.TableStore;
import java.time.Duration;
import java.util.List;

/** Counts what a store reads and writes. */
public final class CountingTable {
  public int reads;
  public int itemsRead;
  public int writeUnits;

  private final Table table;

  public CountingTable(Table table) {
    this.table = table;
  }

  public MonitorStore store() {
    return new TableStore(Intercepted.of(Table.class, table, this::count), Duration.ofDays(400));
  }

  private Object count(String method, Object[] arguments, Intercepted.Call real) throws Exception {
    Object reply = real.proceed();
    reads += method.equals("get") || method.equals("query") ? 1 : 0;
    if (method.equals("transact") || method.equals("deleteEach")) {
      for (Object write : (List<?>) arguments[0]) {
        Item item = ((Table.Write) write).item();
        writeUnits +=
            (method.equals("transact") ? 2 : 1)
                * (item == null ? 1 : LimitedTable.writeUnits(item));
      }
    }
    if (!(reply instanceof List<?> items)) {
      return reply;
    }
    Iterable<?> counted =
        () ->
            items.stream()
                .<Object>map(
                    item -> {
                      itemsRead++;
                      return item;
                    })
                .iterator();
    return counted;
  }
}
