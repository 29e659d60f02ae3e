package io.hpmon.delivery;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The lanes of one destination: those given, then the others with anything in them, found one by
 * one.
 */
final class LaneIterator implements Iterator<Lane> {
  private final Outbox outbox;
  private final List<Lane> first;
  private final Deque<Lane> ahead;
  private @Nullable Lane reached;

  LaneIterator(Outbox outbox, String destination, List<Lane> first) {
    this.outbox = outbox;
    this.first = first;
    this.ahead = new ArrayDeque<>(first);
    this.reached = new Lane(destination, "");
  }

  @Override
  public boolean hasNext() {
    while (ahead.isEmpty() && reached != null) {
      String destination = reached.destination();
      reached =
          outbox
              .nextLane(reached)
              .filter(lane -> lane.destination().equals(destination))
              .orElse(null);
      if (reached != null && !first.contains(reached)) {
        ahead.add(reached);
      }
    }
    return !ahead.isEmpty();
  }

  @Override
  public Lane next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return ahead.remove();
  }
}
