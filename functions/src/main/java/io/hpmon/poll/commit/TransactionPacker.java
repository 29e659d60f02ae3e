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

/**
 * What fits in a transaction. An alert takes an item in the history, and one for each destination.
 */
record TransactionPacker(Routing routing) {
  /** DynamoDB's 100 items, less the head. */
  private static final int MAX_ITEMS = 99;

  /** DynamoDB's 4 MB, less room for keys and attribute names. */
  private static final int MAX_BYTES = 3_800_000;

  /** No stored item is larger: a state that would be is compressed. */
  private static final int MAX_ITEM_BYTES = 400 * 1024;

  /**
   * What is left for alerts beside a resource's state, its transition and its page of the ledger.
   */
  private static final Size FOR_ALERTS =
      new Size(MAX_ITEMS - 3, MAX_BYTES - MAX_ITEM_BYTES - 2 * Bounds.MAX_BYTES);

  /** Packs whole changes into as few transactions as hold them, the most severe resources first. */
  List<List<Change>> pack(List<ResourceUpdate> updates) {
    var transactions = new ArrayList<List<Change>>();
    var compatible = new ArrayList<Change>();
    for (ResourceUpdate update :
        updates.stream()
            .sorted(Comparator.comparing(TransactionPacker::urgency).reversed())
            .toList()) {
      List<Change> changes =
          update.changes(
              entries ->
                  entries.size() == 1
                      ? List.of(entries)
                      : Batches.of(entries, this::size, FOR_ALERTS));
      for (int index = 0; index < changes.size(); index++) {
        // A transaction may write an item only once, so a resource's next change starts a new one.
        if (index > 0) {
          transactions.addAll(Batches.of(compatible, this::size, new Size(MAX_ITEMS, MAX_BYTES)));
          compatible.clear();
        }
        compatible.add(Bounds.fit(changes.get(index)));
      }
    }
    transactions.addAll(Batches.of(compatible, this::size, new Size(MAX_ITEMS, MAX_BYTES)));
    return transactions;
  }

  private Size size(Change change) {
    int items =
        (change.transition() == null ? 1 : 2)
            + (change.page() == null ? 0 : 1)
            + change.events().size()
            + change.claims().size();
    int bytes =
        Math.min(bytes(change.after()), MAX_ITEM_BYTES)
            + bytes(change.transition())
            + bytes(change.page());
    return change.alerts().stream()
        .map(alert -> size(alert, 0))
        .reduce(new Size(items, bytes), Size::plus);
  }

  private Size size(ResourceUpdate.Entry entry) {
    return size(
        Bounds.fit(entry.alert()),
        (entry.event() == null ? 0 : 1) + (entry.claim() == null ? 0 : 1));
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
