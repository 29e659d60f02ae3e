package io.hpmon.poll.commit;

import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.review.ResourceUpdate;
import io.hpmon.support.Batches;
import io.hpmon.support.Batches.Size;
import io.hpmon.support.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fits changes into transactions. An alert takes one item in the history, and one per lane. */
record TransactionPacker(Routing routing) {
  /** DynamoDB's 100 items less the head, and its 4 MB less room for keys and attribute names. */
  private static final Size LIMIT = new Size(99, 3_800_000);

  /** DynamoDB's limit for an item. A larger state is compressed. */
  private static final int MAX_ITEM_BYTES = 400 * 1024;

  /** The room for alerts beside a resource's state, its transition and its ledger page. */
  private static final Size FOR_ALERTS =
      new Size(LIMIT.items() - 3, LIMIT.bytes() - MAX_ITEM_BYTES - 2 * Bounds.MAX_BYTES);

  /** Packs whole changes into as few transactions as hold them, the most severe resources first. */
  List<List<Change>> pack(List<ResourceUpdate> updates) {
    var transactions = new ArrayList<List<Change>>();
    var pending = new ArrayList<Change>();
    var mostSevereFirst = Comparator.comparing(TransactionPacker::urgency).reversed();
    for (ResourceUpdate update : updates.stream().sorted(mostSevereFirst).toList()) {
      List<Change> changes = update.changes(this::split);
      for (int index = 0; index < changes.size(); index++) {
        // A transaction may write an item only once, so a resource's next change starts a new one.
        if (index > 0) {
          transactions.addAll(Batches.of(pending, this::size, LIMIT));
          pending.clear();
        }
        pending.add(Bounds.fit(changes.get(index)));
      }
    }
    transactions.addAll(Batches.of(pending, this::size, LIMIT));
    return transactions;
  }

  private List<List<ResourceUpdate.Entry>> split(List<ResourceUpdate.Entry> entries) {
    return entries.size() == 1 ? List.of(entries) : Batches.of(entries, this::size, FOR_ALERTS);
  }

  private Size size(Change change) {
    int items =
        (change.transition() == null ? 1 : 2)
            + (change.page() == null ? 0 : 1)
            + change.events().size()
            + change.claims().size()
            + change.nodes().size();
    int stateBytes = Math.min(bytes(change.after()), MAX_ITEM_BYTES);
    var size = new Size(items, stateBytes + bytes(change.transition()) + bytes(change.page()));
    return change.alerts().stream().map(alert -> size(alert, 0)).reduce(size, Size::plus);
  }

  private Size size(ResourceUpdate.Entry entry) {
    // An event takes two items: it is deleted, and its node is remembered.
    int otherItems = (entry.event() == null ? 0 : 2) + (entry.claim() == null ? 0 : 1);
    return size(Bounds.fit(entry.alert()), otherItems);
  }

  private Size size(Alert alert, int otherItems) {
    int copies = 1 + routing.lanes(alert).size();
    return new Size(copies + otherItems, copies * bytes(alert));
  }

  private static Severity urgency(ResourceUpdate update) {
    return Severity.highest(update.entries().stream().map(entry -> entry.alert().severity()));
  }

  private static int bytes(@Nullable Object value) {
    return value == null ? 0 : Text.bytes(Json.write(value));
  }
}
