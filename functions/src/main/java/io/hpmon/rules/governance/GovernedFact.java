package io.hpmon.rules.governance;

import io.hpmon.model.Audience;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.review.Fact;

/** A fact about one policy or quota. */
interface GovernedFact extends Fact {
  GovernedOnCluster about();

  @Override
  default AlertSubject subject() {
    return AlertSubject.of(about().governed());
  }

  @Override
  default Audience audience() {
    return about().audience();
  }
}
