package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Resource;

/** The rules and endings of a kind of resource. */
@Internal
public interface KindRules<R extends Resource> {
  Class<R> type();

  /** The field of a state item's data that holds it. Part of the stored format. */
  String storedAs();

  /** States what holds now. */
  void review(Review review, R resource);

  /** Says how a condition that no longer holds has ended. */
  Ending ending(Review review, R resource, OpenCondition open);
}
