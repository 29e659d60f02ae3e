package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Resource;

/** The rules for one kind of resource. */
@Internal
public interface KindRules<R extends Resource> {
  Class<R> type();

  /** The JSON field that holds the resource in its table item. Part of the stored format. */
  String storedAs();

  /** Adds to the review the conditions that hold now, and any notices. */
  void review(Review review, R resource);

  /** Says how a condition that no longer holds has ended. */
  Ending ending(Review review, R resource, OpenCondition open);
}
