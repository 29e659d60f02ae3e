package io.hpmon.support;

import io.hpmon.Internal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Splits a list into batches that each fit in one call. */
@Internal
public final class Batches {
  private Batches() {}

  public static <T> List<List<T>> of(List<T> items, int size) {
    return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
        .mapToObj(from -> items.subList(from, Math.min(from + size, items.size())))
        .toList();
  }

  /** The size of one part of a transaction, or the limit of a whole transaction. */
  public record Size(int items, int bytes) {
    public Size plus(Size other) {
      return new Size(items + other.items, bytes + other.bytes);
    }
  }

  /** Fills each batch in order, up to {@code limit}. An item over the limit gets its own batch. */
  public static <T> List<List<T>> of(List<T> items, Function<T, Size> sizeOf, Size limit) {
    var batches = new ArrayList<List<T>>();
    var used = new Size(0, 0);
    for (T item : items) {
      Size size = sizeOf.apply(item);
      used = used.plus(size);
      if (batches.isEmpty() || used.items > limit.items || used.bytes > limit.bytes) {
        batches.add(new ArrayList<>());
        used = size;
      }
      batches.get(batches.size() - 1).add(item);
    }
    return batches;
  }

  /** For a refused batch: trying each half in turn finds the item that was refused. */
  public static <T> List<List<T>> halves(List<T> items) {
    return List.of(
        items.subList(0, items.size() / 2), items.subList(items.size() / 2, items.size()));
  }
}
