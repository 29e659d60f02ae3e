package io.hpmon.poll.commit;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Tracked;
import io.hpmon.review.ResourceUpdate;
import io.hpmon.support.Deadline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Stores the alerts of HyperPod's events. An event that is refused waits, and blocks no other. */
@Internal
public record EventCommitter(Committer committer, Deadline deadline) {
  /** No transaction holds more events, so a refused one is among this many. */
  private static final int EVENTS_IN_A_TRANSACTION = 25;

  /** After this many, the fault is taken to be with the scope's state, and not with the events. */
  private static final int MOST_REFUSED = 100;

  public Committer.Result commit(ResourceUpdate update) {
    var parts = new ArrayDeque<>(List.of(update.eventEntries()));
    int refused = 0;
    do {
      List<ResourceUpdate.Entry> part = parts.remove();
      int storedBefore = storedAlerts();
      Tracked stored = committer.state().resources().get(update.resource().arn());
      Committer.Result result =
          committer.commit(List.of(update.only(part, stored)), head -> head, head -> head, true);
      if (result != Committer.Result.STORED) {
        return result;
      }
      List<ResourceUpdate.Entry> left = part.subList(storedAlerts() - storedBefore, part.size());
      if (!left.isEmpty() && firstEventsAlone(part).size() == 1) {
        refused++;
      } else {
        List<List<ResourceUpdate.Entry>> smaller = firstEventsAlone(left);
        for (int index = smaller.size() - 1; index >= 0; index--) {
          parts.addFirst(smaller.get(index));
        }
      }
    } while (!parts.isEmpty() && refused < MOST_REFUSED && !deadline.passed());
    return Committer.Result.STORED;
  }

  private int storedAlerts() {
    return committer.stored().stream().mapToInt(change -> change.alerts().size()).sum();
  }

  /** A part for each of the first events, and one for all the rest. */
  private static List<List<ResourceUpdate.Entry>> firstEventsAlone(
      List<ResourceUpdate.Entry> entries) {
    var parts = new ArrayList<List<ResourceUpdate.Entry>>();
    int from = 0;
    for (int index = 0; index < entries.size(); index++) {
      // An event may have two alerts, of which the second deletes it.
      boolean endsAnEvent = requireNonNull(entries.get(index).event()).pendingEventId() != null;
      if (index == entries.size() - 1 || (endsAnEvent && parts.size() < EVENTS_IN_A_TRANSACTION)) {
        parts.add(entries.subList(from, index + 1));
        from = index + 1;
      }
    }
    return parts;
  }
}
