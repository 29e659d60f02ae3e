package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Matter;
import io.hpmon.model.ScopeState;
import java.util.List;
import java.util.Optional;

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

        @Override
        public Optional<Audience> toldElsewhere(
            String sharedAs, Matter matter, boolean condition, Audience audience) {
          return Optional.empty();
        }
      };

  boolean any();

  /**
   * As their last polls stored them. It is costly, so a rule asks only when it is about to speak.
   */
  List<ScopeState> states();

  /**
   * Whom another account has told of this, if one has. If none has, this one takes it on, so that
   * of several that poll at the same moment only one speaks.
   */
  Optional<Audience> toldElsewhere(
      String sharedAs, Matter matter, boolean condition, Audience audience);
}
