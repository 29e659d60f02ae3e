package io.hpmon.poll.table;

import io.hpmon.Internal;
import io.hpmon.poll.Store;
import io.hpmon.poll.store.RejectedWrite;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The few operations that the store is made of. Reads are strongly consistent. */
@Internal
public interface Table {
  /** A put, or a delete if {@code item} is null. */
  record Write(String pk, String sk, @Nullable Item item, WriteCondition condition) {
    static Write put(Item item) {
      return put(item, WriteCondition.NONE);
    }

    public static Write put(Item item, WriteCondition condition) {
      return new Write(item.pk(), item.sk(), item, condition);
    }

    static Write delete(String pk, String sk) {
      return delete(pk, sk, WriteCondition.NONE);
    }

    static Write delete(String pk, String sk, WriteCondition condition) {
      return new Write(pk, sk, null, condition);
    }
  }

  Optional<Item> get(String pk, String sk);

  /** The items between two sort keys, in order. A page is read only when it is reached. */
  Iterable<Item> query(String pk, String from, String to, int pageSize);

  Store.Outcome write(Write write);

  /** Writes all or nothing. Throws {@link RejectedWrite} if a retry could never succeed. */
  Store.Outcome transact(List<Write> writes);

  /** Up to 25 deletes, at half a transaction's price. A failure may leave any of them undone. */
  default Store.Outcome deleteEach(List<Write> deletes) {
    return transact(deletes);
  }
}
