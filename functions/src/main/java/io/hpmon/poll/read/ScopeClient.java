package io.hpmon.poll.read;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.SageMaker;
import java.time.Duration;

/** Every read of one scope: SageMaker's List and Describe calls, and the lookups of any service. */
@Internal
public interface ScopeClient extends SageMaker {
  /** Opens a scope, assuming a role if it must. */
  interface Connector extends SageMaker.Connector {
    @Override
    ScopeClient connect(Scope scope) throws ReadException;

    /** Adapts the released interface. Lookups are unsupported unless its client offers them. */
    static ScopeClient.Connector of(SageMaker.Connector connector) {
      return scope -> {
        SageMaker sageMaker = connector.connect(scope);
        return sageMaker instanceof ScopeClient client ? client : new WithoutLookups(sageMaker);
      };
    }
  }

  <T> T lookUp(Lookup<T> lookup, Duration timeout) throws ReadException;
}
