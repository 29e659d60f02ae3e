package io.hpmon.poll;

import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.rules.engine.Update;
import io.hpmon.support.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What fits in a transaction. An alert takes an item in the history, and one for each destination.
 */
final class Budget {
  /** DynamoDB's 100 items, less the head. */
  private static final int MAX_ITEMS = 99;

  /** DynamoDB's 4 MB, less room for keys and attribute names. */
  private static final int MAX_BYTES = 3_800_000;

  /** No stored item is larger: a state that would be is compressed. */
  private static final int MAX_ITEM_BYTES = 400 * 1024;

  private Budget() {}

  /** Packs whole changes into as few transactions as hold them, the most severe resources first. */
  static List<List<Change>> pack(List<Update> updates, Destinations destinations) {

    var packs = new ArrayList<List<Change>>();
    int items = 0;
    int bytes = 0;
    for (Update update :
        updates.stream().sorted(Comparator.comparing(Budget::urgency).reversed()).toList()) {
      List<Change> changes = update.changes(entries -> cut(entries, destinations));
      for (int index = 0; index < changes.size(); index++) {
        Change change = Bounds.fit(changes.get(index));
        int itsItems =
            (change.transition() == null ? 1 : 2)
                + (change.page() == null ? 0 : 1)
                + change.events().size();
        int itsBytes =
            Math.min(bytes(change.after()), MAX_ITEM_BYTES)
                + bytes(change.transition())
                + bytes(change.page());
        for (Alert alert : change.alerts()) {
          int copies = copies(alert, destinations);
          itsItems += copies;
          itsBytes += bytes(alert) * copies;
        }
        // A transaction may touch an item only once.
        if (packs.isEmpty()
            || index > 0
            || items + itsItems > MAX_ITEMS
            || bytes + itsBytes > MAX_BYTES) {
          packs.add(new ArrayList<>());
          items = 0;
          bytes = 0;
        }
        packs.get(packs.size() - 1).add(change);
        items += itsItems;
        bytes += itsBytes;
      }
    }
    return packs;
  }

  /**
   * Into runs that each fit beside the resource's state, its transition and its page of the ledger.
   */
  private static List<List<Update.Entry>> cut(
      List<Update.Entry> entries, Destinations destinations) {
    var runs = new ArrayList<List<Update.Entry>>();
    int items = 0;
    int bytes = 0;
    for (Update.Entry entry : entries) {
      int copies = copies(entry.alert(), destinations);
      int itsItems = copies + (entry.event() == null ? 0 : 1);
      int itsBytes = entries.size() == 1 ? 0 : copies * bytes(Bounds.fit(entry.alert()));
      if (runs.isEmpty()
          || items + itsItems > MAX_ITEMS - 3
          || bytes + itsBytes > MAX_BYTES - MAX_ITEM_BYTES - 2 * Bounds.MAX_BYTES) {
        runs.add(new ArrayList<>());
        items = 0;
        bytes = 0;
      }
      runs.get(runs.size() - 1).add(entry);
      items += itsItems;
      bytes += itsBytes;
    }
    return runs;
  }

  private static int copies(Alert alert, Destinations destinations) {
    return 1 + destinations.envelopes(alert, "").size();
  }

  private static Severity urgency(Update update) {
    return Severity.highest(update.entries().stream().map(entry -> entry.alert().severity()));
  }

  private static int bytes(@Nullable Object value) {
    return value == null ? 0 : Text.bytes(Json.write(value));
  }
}
