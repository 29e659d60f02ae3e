package io.hpmon.rules.reserved;

import io.hpmon.Internal;
import io.hpmon.model.Reserved;
import io.hpmon.model.Tracked;
import io.hpmon.review.OtherAccounts;
import io.hpmon.review.Review;

/** Records for the other accounts since when this one has been unable to read what they share. */
@Internal
public final class Readability {
  private Readability() {}

  public static void record(Review review, Reserved reserved) {
    OtherAccounts others = review.view().otherAccounts();
    if (!others.any() || review.seen() || review.gone() || !reserved.hasTimeLeft(review.now())) {
      return;
    }
    review.startOrContinueTimer(Tracked.UNREAD_TIMER, "");
    // What is open here may be over, and an account that can tell is reminding people if it is not.
    if (!review.memory().open().isEmpty()
        && others.shares(reserved.arn()).stream().anyMatch(others::sees)) {
      review.stopReminders();
    }
  }
}
