package io.hpmon.rules.governance;

import io.hpmon.model.Audience;
import io.hpmon.model.Subject;
import io.hpmon.rules.engine.Fact;

/** A fact about one policy or quota. */
interface GovernedFact extends Fact {
  OnCluster about();

  @Override
  default Subject subject() {
    return Subject.of(about().governed());
  }

  @Override
  default Audience audience() {
    return about().audience();
  }
}
