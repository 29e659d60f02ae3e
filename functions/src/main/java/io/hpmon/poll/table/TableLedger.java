package io.hpmon.poll.table;

import io.hpmon.model.Scope;
import io.hpmon.model.health.UnreadableItem;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.support.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The ledger's pages, which expire a lifetime after the final end of their plan. */
record TableLedger(TableOutbox store, Duration lifetime) {
  private record Stored(Item item, LedgerPage page) {}

  List<LedgerPage> pages(Instant now, IntConsumer progress) {
    var pages = new ArrayList<LedgerPage>();
    for (Item item : store.query(TableFormat.LEDGER, TableFormat.FIRST, TableFormat.LAST)) {
      if (!TableFormat.expired(item, now)) {
        read(item).ifPresent(pages::add);
        progress.accept(pages.size());
      }
    }
    return pages;
  }

  /**
   * A full page is not written again, so it keeps the expiry that it got from the end at that time.
   * This corrects the pages whose key begins with {@code prefix}. False if time ran out.
   */
  boolean renew(String prefix, Deadline deadline) {
    var byPlan = new TreeMap<String, List<Stored>>();
    for (Item item : store.query(TableFormat.LEDGER, prefix, prefix.strip() + TableFormat.LAST)) {
      if (deadline.passed()) {
        return false;
      }
      read(item)
          .ifPresent(
              page ->
                  byPlan
                      .computeIfAbsent(page.terms().arn(), arn -> new ArrayList<>())
                      .add(new Stored(item, page)));
    }
    for (List<Stored> pages : byPlan.values()) {
      Instant expiry = finalExpiry(pages).orElse(null);
      for (Stored stored : pages) {
        if (deadline.passed()) {
          return false;
        }
        renew(stored.item(), expiry);
      }
    }
    return true;
  }

  /**
   * Each scope's last page has the end that it knows, and the latest end wins. Empty if the page
   * that was written last has no end.
   */
  private Optional<Instant> finalExpiry(List<Stored> pages) {
    var lastByScope = new HashMap<Scope, LedgerPage>();
    pages.forEach(stored -> lastByScope.put(stored.page().scope(), stored.page()));
    LedgerPage newest =
        Collections.max(lastByScope.values(), Comparator.comparing(LedgerPage::writtenAt));
    return newest.terms().openEnded()
        ? Optional.empty()
        : lastByScope.values().stream()
            .flatMap(page -> TableFormat.expiry(page, lifetime).stream())
            .max(Comparator.naturalOrder());
  }

  private void renew(Item item, @Nullable Instant expiry) {
    Object stored = item.attributes().get("expiresAt");
    boolean longEnough =
        expiry == null
            ? stored == null
            : stored instanceof Long seconds && seconds >= expiry.getEpochSecond();
    if (!longEnough) {
      var copy = new Item(new HashMap<>(item.attributes()));
      copy.attributes().remove("expiresAt");
      // A poll may have written the page since it was read. Its version then stays.
      var unchanged = new WriteCondition.Is("data", item.attributes().get("data"));
      store.persist(Table.Write.put(expiry == null ? copy : copy.expiring(expiry), unchanged));
    }
  }

  private Optional<LedgerPage> read(Item item) {
    return store.unreadable.data(item, UnreadableItem.Content.HISTORY, LedgerPage.class);
  }
}
