package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.ScopeState;
import java.util.List;

/** The other watched accounts of a scope's Region, with which it may share plans. */
@Internal
public interface Neighbours {
  /** For a stack that watches one account. */
  Neighbours NONE =
      new Neighbours() {
        @Override
        public boolean any() {
          return false;
        }

        @Override
        public List<ScopeState> states() {
          return List.of();
        }
      };

  boolean any();

  /**
   * As their last polls stored them. It is costly, so a rule asks only when it is about to speak.
   */
  List<ScopeState> states();
}
