package io.hpmon.poll.table;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.Text;
import io.hpmon.model.health.UnreadableItem;
import io.hpmon.support.ErrorLog;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads items, and keeps those that cannot be read until they have been reported. */
final class UnreadableItems {
  /** Limits the memory of a process that never reports, such as the command line. */
  private static final int MAX_UNREPORTED = 5000;

  private final Map<UnreadableItem, Item> unreported = new LinkedHashMap<>();
  private final Set<String> reported = new HashSet<>();

  /** Empty if the item cannot be read, or is of a later format. */
  <T> Optional<T> read(Item item, UnreadableItem.Content content, Function<Item, T> reader) {
    try {
      item.requireKnownFormat();
      return Optional.of(reader.apply(item));
    } catch (RuntimeException e) {
      if (add(item, content, ErrorLog.reason(e))) {
        ErrorLog.log("reading the item " + item.pk() + " " + item.sk(), e);
      }
      return Optional.empty();
    }
  }

  /** Reads the record in the item's {@code data}, in the same way. */
  <T> Optional<T> data(Item item, UnreadableItem.Content content, Class<T> type) {
    return read(item, content, readable -> readable.data(type));
  }

  /** False if the item was noted before, or if there is no room for it. */
  synchronized boolean add(Item item, UnreadableItem.Content content, String reason) {
    var unreadable =
        new UnreadableItem(item.pk(), item.sk(), content, Text.clip(reason, 1024), item.digest());
    return !reported.contains(unreadable.digest())
        && unreported.size() < MAX_UNREPORTED
        && unreported.putIfAbsent(unreadable, item) == null;
  }

  synchronized List<UnreadableItem> unreported() {
    return List.copyOf(unreported.keySet());
  }

  synchronized Item item(UnreadableItem unreadable) {
    return requireNonNull(unreported.get(unreadable));
  }

  /** An item whose key is needed is forgotten, so that it is set aside again if it returns. */
  synchronized void reported(UnreadableItem unreadable) {
    unreported.remove(unreadable);
    if (!unreadable.keyIsNeeded()) {
      reported.add(unreadable.digest());
    }
  }
}
